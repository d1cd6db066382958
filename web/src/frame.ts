// Starts runners for a page that was opened from a file.
//
// There Chromium gives each worker an origin of its own, so it can't see the URL that would stop it.
// The workers of a sandboxed frame share the frame's. The page sends the WebAssembly, then a port for each runner.
import { type Runner, startRunner } from "./runner";

let compiled: Promise<WebAssembly.Module>;

onmessage = async ({ source, data, ports: [port] }: MessageEvent<ArrayBuffer>): Promise<void> => {
  if (source !== parent) return;
  if (!port) return void (compiled = WebAssembly.compile(data));
  const runner = startRunner(await compiled, (message) => port.postMessage(message));
  port.onmessage = ({ data }: MessageEvent<Parameters<Runner>[0]>): void => runner(data);
};
