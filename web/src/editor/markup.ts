// Markdown as the editor shows and continues it.
import { deleteMarkupBackward, insertNewlineContinueMarkupCommand } from "@codemirror/lang-markdown";
import { indentLess, indentMore, insertTab } from "@codemirror/commands";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorSelection, type Extension, type StateCommand } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { obsidian } from "./syntax";

const look = HighlightStyle.define([
  { tag: tags.heading1, class: "md-heading md-1" },
  { tag: tags.heading2, class: "md-heading md-2" },
  { tag: tags.heading, class: "md-heading" },
  { tag: tags.strong, class: "md-strong" },
  { tag: tags.emphasis, class: "md-emphasis" },
  { tag: tags.strikethrough, class: "md-struck" },
  { tag: tags.monospace, class: "md-code" },
  { tag: [tags.processingInstruction, tags.quote, tags.comment, tags.contentSeparator, tags.atom], class: "md-quiet" },
]);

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

const continueMarkup = insertNewlineContinueMarkupCommand({ nonTightLists: false });

/** As in Obsidian, an empty line of a quote ends it, and a box in any state is followed by an empty one. */
const newLine: StateCommand = ({ state, dispatch }) => {
  const { empty, head } = state.selection.main;
  const line = state.doc.lineAt(head);
  if (empty && head === line.to && /^> ?$/.test(line.text)) {
    dispatch(state.update({ changes: { from: line.from, to: line.to, insert: "\n" }, selection: { anchor: line.from + 1 }, scrollIntoView: true, userEvent: "input" }));
    return true;
  }
  const hasOtherBox = empty && /^[\s>]*[-*+] \[[^\] xX]\] +\S/.test(line.text.slice(0, head - line.from));
  return continueMarkup({
    state,
    dispatch(continued) {
      const at = continued.newSelection.main.head;
      dispatch(hasOtherBox ? state.update(continued, { changes: { from: at, insert: "[ ] " }, selection: { anchor: at + "[ ] ".length }, sequential: true, userEvent: "input" }) : continued);
    },
  });
};

export const markup: Extension = [
  indentUnit.of("\t"),
  keymap.of([{ key: "Tab", run: indent, shift: indentLess }]),
  obsidian,
  syntaxHighlighting(look),
  keymap.of([{ key: "Enter", run: newLine }, { key: "Backspace", run: deleteMarkupBackward }]),
  keymap.of([{ key: "Mod-b", run: toggle("**") }, { key: "Mod-i", run: toggle("_") }]),
];
