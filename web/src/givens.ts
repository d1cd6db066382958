// What a run is given: its typed lines and its draws. The tabs share one set, so that they all show the same run.
import type { PageScript, RunOptions } from "./protocol";

export class Givens {
  /** Where they came from, as it follows "Entradas". */
  origin = "";
  private current?: PageScript;
  /** The draws and the seed that were chosen when `current` was made. */
  private choices = "";

  constructor(private readonly chosenOptions: () => RunOptions) {}

  /** It is never changed, only replaced, so whoever holds it can tell that it is out of date. */
  get script(): PageScript {
    const { draws, seed } = this.chosenOptions();
    if (!this.current || this.choices !== `${draws}/${seed}`) {
      const number = seed.trim().match(/^\d{1,9}$/)?.[0] ?? Math.floor(Math.random() * 2 ** 32);
      return this.adopt({ input: this.current?.input ?? [], seed: Number(number), draws: (draws.match(/-?\d{1,15}/g) ?? []).map(Number) }, "");
    }
    return this.current;
  }

  adopt(script: PageScript, origin: string): PageScript {
    const { draws, seed } = this.chosenOptions();
    this.choices = `${draws}/${seed}`;
    this.origin = origin;
    return (this.current = script);
  }

  forget(): void {
    this.current = undefined;
  }
}
