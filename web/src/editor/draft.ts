// Typing that the server does not have yet is kept in the browser, for each tab apart.

export interface Draft {
  /** The server's text and title that the typing began from. */
  base: string;
  baseTitle: string;
  /** A text that was sent, and may or may not have arrived. */
  sent?: string;
  text: string;
  title: string;
}

const prefix = `beryl.draft/${document.body.dataset.user}/`;

/** A tab holds the lock of its own draft, so that no other takes it over. Plain HTTP has no locks. */
async function abandoned(): Promise<string[]> {
  const held = (await navigator.locks?.query())?.held ?? [];
  return Object.keys(localStorage).filter((key) => key.startsWith(prefix) && !held.some((lock) => lock.name === key));
}

export async function draftedNotes(): Promise<string[]> {
  return (await abandoned()).map((key) => key.split("/")[2] ?? "");
}

export class Drafts {
  private readonly key: string;

  constructor(private readonly note: string) {
    this.key = `${prefix}${note}/${Math.random()}`;
    void navigator.locks?.request(this.key, () => new Promise(() => {}));
  }

  /** Reports whether there was room. */
  keep(draft: Draft): boolean {
    try {
      localStorage.setItem(this.key, JSON.stringify(draft));
      return true;
    } catch {
      return false;
    }
  }

  drop(): void {
    localStorage.removeItem(this.key);
  }

  /** Hands over the drafts of tabs that have closed. */
  async recover(take: (draft: Draft) => void): Promise<void> {
    for (const key of await abandoned()) {
      const stored = localStorage.getItem(key);
      if (stored && key !== this.key && key.startsWith(`${prefix}${this.note}/`)) {
        localStorage.removeItem(key);
        take(JSON.parse(stored));
      }
    }
  }
}
