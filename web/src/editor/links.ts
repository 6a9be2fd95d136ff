// Completion of [[ with notes, headings and files.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { NotesSuggestInput, Suggestions } from "beryl";
import { call, query } from "../api";

export async function completeLink(context: CompletionContext, self: string): Promise<CompletionResult | null> {
  const opened = context.matchBefore(/\[\[[^[\]]{0,200}/);
  if (!opened) return null;
  const typed = opened.text.slice(2).trim();
  const found = await call<Suggestions>("GET", `/names?${query<NotesSuggestInput>({ from_id: self, ...(typed && { query: typed }) })}`).catch(() => null);
  const line = context.state.doc.lineAt(context.pos);
  const [rest = "", heading = "", label = ""] = /^[^[\]|#]*(#[^[\]|]*?)?(?:\\?\|([^[\]]*))?\]\]/.exec(context.state.sliceDoc(context.pos, line.to)) ?? [];
  const spell = (link: string): string => {
    const kept = keeping(link, typed.includes("#") ? "" : heading, label);
    return /^[\s>]*\|/.test(line.text) ? kept.replaceAll("|", "\\|") : kept;
  };
  const options = (found?.suggestions ?? [])
    .filter(({ id }) => id !== self || typed.includes("#"))
    .map(({ title, path, link }): Completion => ({ label: spell(link), displayLabel: title, detail: path.endsWith(title) ? path.slice(0, -title.length - 1) : path }));
  return { from: opened.from, to: context.pos + rest.length, options, filter: false };
}

/** Gives a chosen link the heading and the label of the one that it replaces. */
function keeping(link: string, heading: string, label: string): string {
  const [, name, shown] = /^\[\[([^|]*)(?:\|(.*))?\]\]$/.exec(link) ?? [];
  if (name === undefined) return label ? `[${label}${link.slice(link.lastIndexOf("]("))}` : link;
  return `[[${name}${heading}${label || shown ? `|${label || shown}` : ""}]]`;
}

/** While the list is being renewed, Enter would otherwise break the line in the middle of the link. */
export const waitForNames: Extension = Prec.highest(keymap.of([{ key: "Enter", run: ({ dom, state }) => dom.querySelector(".cm-tooltip-autocomplete-disabled") !== null && isInLink(state) }]));

const isInLink = ({ doc, selection: { main } }: EditorState): boolean => /\[\[[^[\]]*$/.test(doc.sliceString(doc.lineAt(main.head).from, main.head));
