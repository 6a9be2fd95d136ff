// Keeps the editor and the stored note together. A save names the version that it began from, so
// it never overwrites an edit that it has not seen: that is merged in first.
import { Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { call, type Note, Refusal } from "./api";
import { type Draft, Drafts } from "./draft";
import { commonBase, rebase } from "./merge";

const pause = 800;
const longestUnsaved = 10_000;
const pollEvery = 3000;

export type State = "saved" | "typing" | Error;

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export class Sync {
  private stored: Note;
  private sent?: string;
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
  }

  async start(): Promise<void> {
    await this.drafts.recover((draft) => this.adopt(draft));
    await this.now();
  }

  get isSaved(): boolean {
    return this.text === this.base && this.wantedTitle === this.stored.title;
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
        await this.exchange();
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

  private get wantedTitle(): string {
    return this.title.value === this.title.defaultValue ? this.stored.title : this.title.value.trim() || this.stored.title;
  }

  private later(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (document.hidden && this.isSaved ? this.later(pollEvery) : this.now()), delay);
  }

  private async exchange(): Promise<void> {
    if (this.text === this.base || this.sent !== undefined) await this.pull();
    // A rename rewrites links in other notes, so it waits until the title is finished.
    if (this.wantedTitle !== this.stored.title && document.activeElement !== this.title) {
      const typed = this.title.value;
      this.receive(await call<Note>("PATCH", `/notes/${this.stored.id}`, { title: this.wantedTitle }));
      if (this.title.value === typed) this.title.value = this.stored.title;
    }
    const attempts = 5;
    for (let attempt = 0; attempt < attempts && this.text !== this.base; attempt++) {
      if (await this.push()) return;
      await this.pull();
    }
  }

  /** Reports false if the note has changed meanwhile. */
  private async push(): Promise<boolean> {
    const text = (this.sent = this.text);
    const lineEnd = /\r?\n/.exec(this.stored.body)?.[0] ?? "\n";
    this.keepDraft();
    try {
      this.receive(await call<Note>("PATCH", `/notes/${this.stored.id}`, { body: text.replaceAll("\n", lineEnd), if_version: this.stored.version }));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.sent = undefined;
      if (error.code !== "version_conflict") throw error;
      return false;
    }
  }

  private async pull(): Promise<void> {
    this.receive(await call<Note>("GET", `/notes/${this.stored.id}?without_backlinks=true`));
  }

  private receive(note: Note): void {
    const theirs = withLineFeeds(note.body);
    const base = theirs === this.sent ? theirs : commonBase(this.base, this.sent, theirs);
    const isTitleTyped = this.title.value !== this.title.defaultValue;
    this.stored = note;
    this.sent = undefined;
    this.title.defaultValue = note.title;
    if (!isTitleTyped && this.title.value !== this.title.defaultValue) this.title.value = note.title;
    if (theirs !== base) this.merge(base, theirs);
  }

  private adopt(draft: Draft): void {
    if (draft.title !== draft.baseTitle) this.title.value = draft.title;
    this.merge(commonBase(draft.base, draft.sent, this.base), draft.text);
    this.keepDraft();
  }

  private merge(base: string, other: string): void {
    this.view.dispatch({ changes: rebase(base, this.text, other), annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
  }

  private keepDraft(): void {
    if (this.isSaved) this.drafts.drop();
    this.isKept = this.isSaved || this.drafts.keep({ base: this.base, baseTitle: this.stored.title, sent: this.sent, text: this.text, title: this.wantedTitle });
  }
}
