// The script of a worker, which runs one slow search at a time.

import { initSync, runTask } from "lastknown-wasm";

addEventListener("message", ({ data }: MessageEvent<{ module: WebAssembly.Module; task: string }>) => {
  initSync({ module: data.module });
  postMessage(runTask(data.task));
});
