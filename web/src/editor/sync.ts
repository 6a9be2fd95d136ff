// Keeps the editor and the stored note together. A save names the version that it began from, so
// it never overwrites an edit that it has not seen: that is merged in first.
import { Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { warn } from "../dom";
import { call, type Note, Refusal } from "./api";
import { type Draft, Drafts } from "./draft";
import { commonBase, rebase } from "./merge";

const pause = 800;
const longestUnsaved = 10_000;
const pollEvery = 3000;
const mostUnanswered = 3;

export type State = "saved" | "typing" | Error;

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export class Sync {
  private stored: Note;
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
    opened: Note,
    private readonly view: EditorView,
    private readonly title: HTMLInputElement,
    private readonly show: (state: State) => void,
  ) {
    this.stored = opened;
    this.drafts = new Drafts(opened.id);
    title.addEventListener("input", () => {
      this.typedTitle = title.value.trim() || undefined;
      this.typed();
    });
  }

  async start(): Promise<void> {
    await this.drafts.recover((draft) => this.adopt(draft));
    await this.now();
  }

  get isSaved(): boolean {
    return this.text === this.base && this.typedTitle === undefined;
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
      try {
        await this.exchangeText();
        await this.rename();
        this.show(this.isSaved ? "saved" : "typing");
      } catch (error) {
        this.show(error as Error);
      }
      this.keepDraft();
      if (this.unsavedSince === undefined) this.later(pollEvery);
    });
    return this.running;
  }

  private get base(): string {
    return withLineFeeds(this.stored.body);
  }

  private get text(): string {
    return this.view.state.doc.toString();
  }

  private later(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (document.hidden && this.isSaved ? this.later(pollEvery) : this.now()), delay);
  }

  private async exchangeText(): Promise<void> {
    if (this.text === this.base || this.unanswered.length > 0) await this.pull();
    const attempts = 5;
    for (let attempt = 0; attempt < attempts && this.text !== this.base; attempt++) {
      if (await this.push()) return;
      await this.pull();
    }
  }

  /** A rename rewrites links in other notes, so it waits until the title is finished. */
  private async rename(): Promise<void> {
    const title = this.typedTitle;
    if (title === undefined || (document.activeElement === this.title && !document.hidden)) return;
    const renamed = await call<Note>("PATCH", `/notes/${this.stored.id}`, { title });
    if (this.typedTitle === title) this.typedTitle = undefined;
    this.receive(renamed);
  }

  /** Reports false if the note has changed meanwhile. */
  private async push(): Promise<boolean> {
    const [text, earlier] = [this.text, this.unanswered];
    const lineEnd = /\r?\n/.exec(this.stored.body)?.[0] ?? "\n";
    this.unanswered = [...earlier.filter((each) => each !== text), text].slice(-mostUnanswered);
    this.keepDraft();
    try {
      this.receive(await call<Note>("PATCH", `/notes/${this.stored.id}`, { body: text.replaceAll("\n", lineEnd), if_version: this.stored.version }));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.unanswered = earlier;
      if (error.code !== "version_conflict") throw error;
      return false;
    }
  }

  private async pull(): Promise<void> {
    this.receive(await call<Note>("GET", `/notes/${this.stored.id}?without_backlinks=true`));
  }

  private receive(note: Note): void {
    const theirs = withLineFeeds(note.body);
    const base = commonBase(this.base, this.unanswered, theirs);
    if (note.version !== this.stored.version) this.unanswered = [];
    this.stored = note;
    if (this.typedTitle === undefined && document.activeElement !== this.title) this.title.value = note.title;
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
    this.view.dispatch({ changes, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
    if (clash !== undefined) warn(`An edit from elsewhere met yours in line ${this.view.state.doc.lineAt(changes.mapPos(clash)).number}. Both are kept.`);
  }

  private keepDraft(): void {
    if (this.isSaved) this.drafts.drop();
    const { base, unanswered, text, typedTitle, storedTitle } = this;
    this.isKept = this.isSaved || this.drafts.keep({ base, unanswered, text, typedTitle, storedTitle });
  }
}
