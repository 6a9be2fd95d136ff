// Typing that the server does not have yet is kept in the browser, for each tab apart.

export interface Draft {
  /** The server's text that the typing began from. */
  base: string;
  /** Texts that were sent, and may or may not have arrived. */
  unanswered: string[];
  text: string;
  storedTitle: string;
  typedTitle?: string;
  /** Where it was typed. */
  page?: string;
}

export interface Abandoned {
  record: string;
  draft: Draft;
  drop(): void;
}

const prefix = `beryl.draft/${document.body.dataset.user}/`;

/** A tab that is open answers a roll call with its draft's key, so that no other takes that over. */
const rollCall = "beryl.drafts";

export async function abandoned(): Promise<Abandoned[]> {
  const keys = new Set(Object.keys(localStorage).filter((key) => key.startsWith(prefix)));
  if (keys.size > 0) {
    const channel = new BroadcastChannel(rollCall);
    channel.onmessage = (answer) => keys.delete(answer.data);
    channel.postMessage(null);
    await new Promise((resolve) => setTimeout(resolve, 300));
    channel.close();
  }
  return [...keys].flatMap((key) => {
    const stored = localStorage.getItem(key);
    return stored ? [{ record: key.split("/")[2] ?? "", draft: JSON.parse(stored), drop: () => localStorage.removeItem(key) }] : [];
  });
}

export class Drafts {
  private readonly key: string;

  constructor(private readonly record: string) {
    this.key = `${prefix}${record}/${Math.random()}`;
    const channel = new BroadcastChannel(rollCall);
    channel.onmessage = (call) => call.data === null && channel.postMessage(this.key);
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
    for (const { record, draft, drop } of await abandoned()) {
      if (record === this.record) {
        drop();
        take(draft);
      }
    }
  }
}
