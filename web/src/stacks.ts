// Starts the library in a worker, with the means to take new stacks where the browser has them.
import { initSync } from "#library";

export function startLibrary(module: WebAssembly.Module): void {
  const { continue_call } = initSync({ module });
  const { promising } = WebAssembly as { promising?: (exported: () => void) => () => Promise<void> };
  const continueCall: () => unknown = promising?.(continue_call) ?? continue_call;
  Object.assign(globalThis, {
    // `continueCall` never suspends, so it has finished by the time that it returns its promise.
    peteqsOnNewStack: (): void => void Promise.resolve(continueCall()).catch(() => undefined),
    peteqsOverflowed(): never {
      throw new RangeError();
    },
  });
}

/** Chrome and Safari throw RangeError when their stack ends; Firefox, InternalError. */
export const isStackOverflow = (error: unknown): boolean => error instanceof Error && ["RangeError", "InternalError"].includes(error.name);
