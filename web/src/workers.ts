// Gives each slow search a worker of its own. A search that is no longer wanted is stopped by ending its worker.

import { byId } from "./dom";
import type { WorkerRequest } from "./protocol";

export class Workers {
  private readonly url = URL.createObjectURL(new Blob([byId("worker", HTMLScriptElement).text], { type: "text/javascript" }));
  private readonly busy = new Map<number, Worker>();
  private idle: Worker | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly onAnswer: (id: number, answer: string) => void,
  ) {}

  update(requests: WorkerRequest[], wanted: number[]): void {
    for (const [id, worker] of this.busy) {
      if (!wanted.includes(id)) {
        worker.terminate();
        this.busy.delete(id);
      }
    }
    for (const request of requests.filter(({ id }) => wanted.includes(id))) this.start(request);
  }

  private start({ id, task }: WorkerRequest): void {
    const worker = this.idle ?? new Worker(this.url);
    this.idle = undefined;
    this.busy.set(id, worker);
    worker.onmessage = ({ data }: MessageEvent<string>) => {
      if (!this.busy.delete(id)) return;
      this.idle?.terminate();
      this.idle = worker;
      this.onAnswer(id, data);
    };
    worker.onerror = () => {
      worker.terminate();
      if (this.busy.delete(id)) this.onAnswer(id, "null");
    };
    worker.postMessage({ module: this.module, task });
  }
}
