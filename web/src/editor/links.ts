// Completion of [[ with the titles of notes.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { NoteList, NotesListInput, NoteSummary, SearchInput, SearchResults } from "beryl";
import { call, query } from "../api";

type Listed = Pick<NoteSummary, "title" | "path">;

async function find(typed: string, self: string): Promise<Listed[]> {
  const list = (filter: NotesListInput): Promise<NoteList> => call("GET", `/notes?${query(filter)}`);
  if (!typed.trim()) return (await list({ order: "updated", limit: 12 })).notes;
  const found = await call<SearchResults>("GET", `/search?${query<SearchInput>({ query: typed, type: "note", limit: 20 })}`);
  const inTitle = (result: { title: string }): number => Number(result.title.toLowerCase().includes(typed.trim().toLowerCase()));
  const results = found.results.filter((result) => result.id !== self).sort((a, b) => inTitle(b) - inTitle(a));
  const titles = [...new Set(results.map((result) => result.title))];
  // Only notes that share a title need their paths.
  const isShared = (title: string): boolean => results.filter((result) => result.title === title).length > 1;
  return (await Promise.all(titles.map(async (title) => (isShared(title) ? (await list({ title })).notes : [{ title, path: title }])))).flat();
}

export async function completeLink(context: CompletionContext, self: string): Promise<CompletionResult | null> {
  const opened = context.matchBefore(/\[\[[^[\]|#]{0,200}/);
  if (!opened) return null;
  const notes = await find(opened.text.slice(2), self).catch(() => []);
  const isClosed = context.state.sliceDoc(context.pos, context.pos + 2) === "]]";
  const options = notes.map((note): Completion => {
    const name = notes.some((other) => other !== note && other.title === note.title) ? note.path : note.title;
    return { label: name, apply: `${name}]]` };
  });
  return { from: opened.from + 2, to: context.pos + (isClosed ? 2 : 0), options, filter: false };
}
