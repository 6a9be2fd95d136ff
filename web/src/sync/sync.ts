// Keeps a title and a text together with the stored record's. A save names the version that it began from, so
// it never overwrites an edit that it has not seen: that is merged in first.
import type { ChangeSet } from "@codemirror/state";
import type { Note, Task } from "beryl";
import { call, Refusal } from "../api";
import { warn } from "../dom";
import { onNews } from "../news";
import { holdsWork, type Queue } from "../unsaved";
import { type Draft, Drafts } from "./draft";
import { commonBase, rebase } from "./merge";

const pause = 800;
const longestUnsaved = 10_000;
const retryAfter = 3000;
const mostUnanswered = 3;

export type State = "saved" | "typing" | Error;

/** Where a text is stored in the API, and the page on which it is typed. */
export interface Source {
  path: string;
  field: "body" | "notes";
  query?: string;
  page: string;
}

type Stored = Pick<Note, "id" | "title" | "version"> & Partial<Pick<Note, "body"> & Pick<Task, "notes">>;

/** What the text is typed in. */
export interface Surface {
  text(): string;
  cursor(): number;
  apply(changes: ChangeSet): void;
  /** Files whose embeds are yet to come. */
  uploads?: Queue;
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export class Sync {
  private stored: Stored;
  /** Where a line from elsewhere has come in on the empty line that had the cursor. */
  private lineBreakAt?: number;
  /** Texts that were sent from the stored version. Until that moves on, any may yet arrive. */
  private unanswered: string[] = [];
  /** A title that has been typed and is not stored. */
  private typedTitle?: string;
  private readonly drafts: Drafts;
  private running: Promise<void> = Promise.resolve();
  private timer?: number;
  private unsavedSince?: number;
  /** False while there is typing that closing the tab would lose. */
  isKept = true;

  constructor(
    private readonly source: Source,
    opened: Stored,
    private readonly surface: Surface,
    private readonly title: HTMLInputElement,
    private readonly show: (state: State) => void,
  ) {
    this.stored = opened;
    this.drafts = new Drafts(opened.id);
    title.addEventListener("input", () => {
      this.typedTitle = title.value.trim() || undefined;
      this.typed();
    });
    title.addEventListener("blur", () => void this.now());
    addEventListener("online", () => void this.now());
    document.addEventListener("visibilitychange", () => void this.now());
    onNews((records) => {
      const isBehind = (): boolean => records?.some(({ id, version }) => id === opened.id && !(version && version <= this.version)) ?? true;
      void this.running.then(() => void (isBehind() && this.now())); // it may be of a save whose answer is on its way
    });
    holdsWork(() => !this.isSaved, () => this.flush());
  }

  async start(): Promise<void> {
    await this.drafts.recover((draft) => this.adopt(draft));
    await this.now();
  }

  get isSaved(): boolean {
    return this.text === this.base && this.typedTitle === undefined && !this.surface.uploads?.size;
  }

  get version(): number {
    return this.stored.version;
  }

  /** Reports whether what is typed at a place needs a line break after it, so as not to run into a line from elsewhere. */
  takeLineBreak(at: number): boolean {
    const isNeeded = at === this.lineBreakAt;
    this.lineBreakAt = undefined;
    return isNeeded;
  }

  /** Saves the text at once, and again when any uploads have put their embeds in it. */
  private async flush(): Promise<void> {
    await Promise.all([this.now(), this.surface.uploads?.add(async () => {})]);
    if (!this.isSaved) await this.now();
  }

  get storedTitle(): string {
    return this.stored.title;
  }

  typed(): void {
    this.keepDraft();
    this.show("typing");
    this.unsavedSince ??= Date.now();
    this.later(Math.min(pause, this.unsavedSince + longestUnsaved - Date.now()));
  }

  /** Runs one exchange after any that is under way. */
  now(): Promise<void> {
    this.running = this.running.then(async () => {
      this.unsavedSince = undefined;
      clearTimeout(this.timer);
      let hasFailed = false;
      try {
        await this.exchangeText();
        await this.rename();
        this.show(this.isSaved ? "saved" : "typing");
      } catch (error) {
        hasFailed = true;
        this.show(error as Error);
      }
      this.keepDraft();
      if (this.unsavedSince === undefined && (hasFailed || !this.isSaved)) this.later(retryAfter);
    });
    return this.running;
  }

  private get base(): string {
    return withLineFeeds(this.storedText);
  }

  private get storedText(): string {
    return this.stored[this.source.field] ?? "";
  }

  private get text(): string {
    return this.surface.text();
  }

  private later(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.now(), delay);
  }

  private async exchangeText(): Promise<void> {
    if ((this.text === this.base && !this.isRenaming) || this.unanswered.length > 0) await this.pull();
    const attempts = 5;
    for (let attempt = 0; attempt < attempts && this.text !== this.base; attempt++) {
      if (await this.push()) return;
      await this.pull();
    }
  }

  /** A note's rename rewrites links in other notes, so it waits until the title is finished. */
  private get isRenaming(): boolean {
    return this.typedTitle !== undefined && (document.activeElement !== this.title || document.hidden || this.source.field === "notes");
  }

  private async rename(): Promise<void> {
    if (!this.isRenaming) return;
    const title = this.typedTitle;
    const renamed = await call<Stored>("PATCH", this.source.path, { title });
    if (this.typedTitle === title) this.typedTitle = undefined;
    this.receive(renamed);
  }

  /** Reports false if the record has changed meanwhile. */
  private async push(): Promise<boolean> {
    const [text, earlier] = [this.text, this.unanswered];
    const lineEnd = /\r?\n/.exec(this.storedText)?.[0] ?? "\n";
    this.unanswered = [...earlier.filter((each) => each !== text), text].slice(-mostUnanswered);
    this.keepDraft();
    try {
      this.receive(await call<Stored>("PATCH", this.source.path, { [this.source.field]: text.replaceAll("\n", lineEnd), if_version: this.stored.version }));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.unanswered = earlier;
      if (error.code !== "version_conflict") throw error;
      return false;
    }
  }

  private async pull(): Promise<void> {
    this.receive(await call<Stored>("GET", this.source.path + (this.source.query ?? "")));
  }

  private receive(record: Stored): void {
    const theirs = withLineFeeds(record[this.source.field] ?? "");
    const base = commonBase(this.base, this.unanswered, theirs);
    if (record.version !== this.stored.version) this.unanswered = [];
    this.stored = record;
    if (this.typedTitle === undefined && document.activeElement !== this.title) this.title.value = record.title;
    if (theirs !== base) this.merge(base, theirs);
  }

  private adopt(draft: Draft): void {
    if (draft.typedTitle !== undefined) this.title.value = this.typedTitle = draft.typedTitle;
    if (draft.base === this.base) this.unanswered = draft.unanswered;
    this.merge(commonBase(draft.base, draft.unanswered, this.base), draft.text);
    this.keepDraft();
  }

  private merge(base: string, other: string): void {
    const { changes, clash } = rebase(base, this.text, other);
    const endsLine = (at: number): boolean => (this.text[at] ?? "\n") === "\n";
    const cursor = this.surface.cursor();
    const wasAtEnd = endsLine(cursor) || cursor === this.lineBreakAt;
    this.surface.apply(changes);
    this.lineBreakAt = wasAtEnd && !endsLine(this.surface.cursor()) ? this.surface.cursor() : undefined;
    if (clash !== undefined) warn(`An edit from elsewhere met yours in line ${this.text.slice(0, changes.mapPos(clash)).split("\n").length}. Both are kept.`);
  }

  private keepDraft(): void {
    if (this.isSaved) this.drafts.drop();
    const { base, unanswered, text, typedTitle, storedTitle } = this;
    this.isKept = this.isSaved || this.drafts.keep({ base, unanswered, text, typedTitle, storedTitle, page: this.source.page });
  }
}
