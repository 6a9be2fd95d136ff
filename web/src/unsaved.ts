// Work that the server does not have yet. It is asked for by an event, because each script is a bundle of its own.

type Save = () => Promise<unknown>;

const question = "beryl:unsaved";

/** Says how to tell that there is such work, and how to save it. With no way to save it, leaving only asks first. */
export function holdsWork(isUnsaved: () => boolean, save?: Save): void {
  document.addEventListener(question, (event) => {
    if (isUnsaved()) (event as CustomEvent<(Save | undefined)[]>).detail.push(save);
  });
}

export function unsavedWork(): (Save | undefined)[] {
  const detail: (Save | undefined)[] = [];
  document.dispatchEvent(new CustomEvent(question, { detail }));
  return detail;
}

/** Resolves to false if some of it was refused. */
export async function saveAll(): Promise<boolean> {
  const outcomes = await Promise.allSettled(unsavedWork().map((save) => save?.()));
  return outcomes.every(({ status }) => status === "fulfilled");
}

export async function leave(address: string): Promise<void> {
  (document.activeElement as HTMLElement | null)?.blur(); // a title is saved once it is finished
  if (await saveAll()) location.assign(address); // otherwise the page says what was not saved
}

/** Runs writes one after another, and has the page wait for them before it is left. One that fails says so itself, and throws. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();
  private readonly waiting = new Set<Promise<unknown>>();

  constructor() {
    holdsWork(() => this.size > 0, async () => {
      const writes = [...this.waiting];
      await this.last;
      return Promise.all(writes);
    });
  }

  get size(): number {
    return this.waiting.size;
  }

  add(write: () => Promise<unknown>): Promise<unknown> {
    const done: Promise<unknown> = this.last.then(write).finally(() => this.waiting.delete(done));
    this.waiting.add(done);
    this.last = done.catch(() => {});
    return done;
  }
}
