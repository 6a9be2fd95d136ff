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

export async function saveAll(): Promise<void> {
  await Promise.allSettled(unsavedWork().map((save) => save?.()));
}

export async function leave(address: string): Promise<void> {
  (document.activeElement as HTMLElement | null)?.blur(); // a title is saved once it is finished
  await saveAll();
  location.assign(address);
}

/** Runs writes one after another, and has the page wait for them before it is left. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();
  size = 0;

  constructor() {
    holdsWork(() => this.size > 0, () => this.last);
  }

  add(write: () => Promise<unknown>): Promise<unknown> {
    this.size++;
    const done = this.last.then(write).finally(() => this.size--);
    this.last = done.catch(() => {});
    return done;
  }
}
