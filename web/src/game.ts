// Sends input to the game, and does what its output asks: ticks, searches and locks.

import type { WebGame } from "lastknown-wasm";
import { showTrouble } from "./dom";
import type { Locks } from "./locks";
import type { Input, ListedGame, Output } from "./protocol";
import { Workers } from "./workers";

export class Game {
  hasAGame = false;
  private readonly listeners: ((output: Output) => void)[] = [];
  private readonly workers: Workers;
  private tickTimer = 0;
  private pollTimer = 0;
  private hasFailed = false;

  constructor(
    readonly wasm: WebGame,
    module: WebAssembly.Module,
    private readonly locks: Locks,
  ) {
    this.workers = new Workers(module, (id, answer) => this.send({ type: "answer", id, answer }));
  }

  listen(listener: (output: Output) => void): void {
    this.listeners.push(listener);
  }

  games(): ListedGame[] {
    return JSON.parse(this.wasm.games()) as ListedGame[];
  }

  send(input: Input): void {
    if (this.hasFailed) return;
    let output: Output;
    try {
      output = JSON.parse(this.wasm.send(JSON.stringify(input), this.locks.elsewhere)) as Output;
    } catch (error) {
      this.hasFailed = true;
      this.locks.hold([]);
      showTrouble(`The game has stopped on a fault of its own (${String(error)}). Reload the page to go on from its last save.`);
      return;
    }
    this.hasAGame = output.hasAGame;
    this.locks.hold(output.lockedKeys);
    this.workers.update(output.requests, output.wantedRequests);
    clearTimeout(this.tickTimer);
    clearTimeout(this.pollTimer);
    if (output.tickMs !== null) this.tickTimer = window.setTimeout(() => this.send({ type: "tick" }), output.tickMs);
    if (output.wantsAPoll) this.pollTimer = window.setTimeout(() => this.send({ type: "poll" }));
    if (output.trouble !== null) showTrouble(output.trouble);
    for (const listener of this.listeners) listener(output);
  }
}
