// Tells other tabs which saves this one is writing, through Web Locks. A tab that closes or crashes gives them up.

const PREFIX = "lastknown ";
const CHECK_AGAIN_MS = 250;

export class Locks {
  /** The keys of the saves that other tabs are writing. */
  elsewhere: string[] = [];
  private readonly ownPrefix = `${PREFIX}${String(Math.random())} `;
  private readonly releases = new Map<string, () => void>();
  private timer = 0;

  constructor() {
    addEventListener("focus", () => void this.refresh());
    // The other tab writes its save first, and asks for the lock just after.
    addEventListener("storage", () => this.refreshSoon());
  }

  async refresh(): Promise<void> {
    // A page that is served over plain HTTP has no Web Locks, and one that may not store anything is refused them.
    const state = await navigator.locks?.query().catch(() => undefined);
    const names = (state?.held ?? []).map((lock) => lock.name ?? "");
    const others = names.filter((name) => name.startsWith(PREFIX) && !name.startsWith(this.ownPrefix));
    this.elsewhere = others.map((name) => name.slice(name.indexOf(" ", PREFIX.length) + 1));
    if (others.length > 0) this.refreshSoon();
  }

  hold(keys: string[]): void {
    for (const [key, release] of this.releases) {
      if (!keys.includes(key)) {
        release();
        this.releases.delete(key);
      }
    }
    for (const key of keys.filter((key) => !this.releases.has(key))) {
      const released = new Promise<void>((release) => this.releases.set(key, release));
      navigator.locks?.request(this.ownPrefix + key, () => released).catch(() => undefined);
    }
  }

  private refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.refresh(), CHECK_AGAIN_MS);
  }
}
