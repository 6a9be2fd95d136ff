// Completion of [[ with notes, headings and files.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { NotesSuggestInput, Suggestions } from "beryl";
import { call, query } from "../api";

export async function completeLink(context: CompletionContext, self: string): Promise<CompletionResult | null> {
  const opened = context.matchBefore(/\[\[[^[\]]{0,200}/);
  if (!opened) return null;
  const typed = opened.text.slice(2).trim();
  const found = await call<Suggestions>("GET", `/names?${query<NotesSuggestInput>({ from_id: self, ...(typed && { query: typed }) })}`).catch(() => null);
  const isClosed = context.state.sliceDoc(context.pos, context.pos + 2) === "]]";
  const options = (found?.suggestions ?? [])
    .filter(({ id }) => id !== self || typed.includes("#"))
    .map(({ title, path, link }): Completion => ({ label: link, displayLabel: title, detail: path.endsWith(title) ? path.slice(0, -title.length - 1) : path }));
  return { from: opened.from, to: context.pos + (isClosed ? 2 : 0), options, filter: false };
}
