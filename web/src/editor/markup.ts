// Markdown as the editor shows and continues it.
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { indentLess, indentMore, insertTab } from "@codemirror/commands";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorSelection, type Extension, type StateCommand } from "@codemirror/state";
import { Decoration, type EditorView, keymap, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const look = HighlightStyle.define([
  { tag: tags.heading1, class: "md-heading md-1" },
  { tag: tags.heading2, class: "md-heading md-2" },
  { tag: tags.heading, class: "md-heading" },
  { tag: tags.strong, class: "md-strong" },
  { tag: tags.emphasis, class: "md-emphasis" },
  { tag: tags.strikethrough, class: "md-struck" },
  { tag: tags.monospace, class: "md-code" },
  { tag: [tags.link, tags.url], class: "md-link" },
  { tag: [tags.processingInstruction, tags.quote, tags.comment, tags.contentSeparator, tags.atom], class: "md-quiet" },
]);

function decorating(decorate: (view: EditorView) => ReturnType<MatchDecorator["createDeco"]>): Extension {
  return ViewPlugin.define(
    (view) => ({
      marks: decorate(view),
      update(update: ViewUpdate): void {
        if (update.docChanged || update.viewportChanged) this.marks = decorate(update.view);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

const linksAndTags = new MatchDecorator({ regexp: /!?\[\[[^[\]]+\]\]|(?<=^|\s)#\p{L}[\p{L}\p{N}/_-]*/gu, decoration: Decoration.mark({ class: "md-link" }) });

export function frontmatterLength(text: string): number {
  return /^---\n[^]*?\n---$/my.exec(text)?.[0].length ?? 0;
}

const tableRows = new MatchDecorator({ regexp: /^\|.*/g, decoration: Decoration.mark({ class: "md-code" }) });

// To Markdown's own rules, frontmatter would be a heading.
const frontmatter = decorating((view) => {
  const length = frontmatterLength(view.state.sliceDoc(0, 20_000));
  const lines = length && view.state.doc.lineAt(length).number;
  return Decoration.set(Array.from({ length: lines }, (_, i) => Decoration.line({ class: "md-frontmatter" }).range(view.state.doc.line(i + 1).from)));
});

function toggle(mark: string): StateCommand {
  return ({ state, dispatch }) => {
    const size = mark.length;
    const change = state.changeByRange(({ from, to }) =>
      from >= size && state.sliceDoc(from - size, from) === mark && state.sliceDoc(to, to + size) === mark
        ? { changes: [{ from: from - size, to: from }, { from: to, to: to + size }], range: EditorSelection.range(from - size, to - size) }
        : { changes: [{ from, insert: mark }, { from: to, insert: mark }], range: EditorSelection.range(from + size, to + size) },
    );
    dispatch(state.update(change));
    return true;
  };
}

/** Tab never leaves the editor, unless Escape comes just before it. */
const indent: StateCommand = (target) => {
  const isListItem = /^[\s>]*([-*+]|\d+[.)])\s/.test(target.state.doc.lineAt(target.state.selection.main.head).text);
  return (isListItem ? indentMore : insertTab)(target);
};

export const markup: Extension = [
  indentUnit.of("\t"),
  keymap.of([{ key: "Tab", run: indent, shift: indentLess }]),
  markdownLanguage,
  syntaxHighlighting(look),
  decorating((view) => linksAndTags.createDeco(view)),
  decorating((view) => tableRows.createDeco(view)),
  frontmatter,
  keymap.of([...markdownKeymap, { key: "Mod-b", run: toggle("**") }, { key: "Mod-i", run: toggle("_") }]),
];
