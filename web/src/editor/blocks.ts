// Properties, tables, callouts, formulas, diagrams and queries are drawn while the cursor is elsewhere.
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, StateField } from "@codemirror/state";
import { type Command, Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { type Span, touches } from "./reveal";
import { frontmatterLength } from "./syntax";
import { Part } from "./widgets";

export const frontmatterEnd = (state: EditorState): number => frontmatterLength(state.sliceDoc(0, 20_000));

/** For each kind of node, what the text of one that is drawn looks like. */
const drawnIf: Record<string, RegExp> = {
  Table: /^/,
  MathBlock: /.\$\$\s*$/s,
  Blockquote: /^> ?\[!/,
  FencedCode: /^(```|~~~)(mermaid|tasks|base)\b[^]*\n\1\s*$/,
  HTMLBlock: /^<(?!!--|script|style)/i,
};
const longestDrawn = 50_000;

function findBlocks(state: EditorState): Span[] {
  const start = frontmatterEnd(state);
  const found = start > 0 ? [{ from: 0, to: start }] : [];
  for (let node = syntaxTree(state).topNode.firstChild; node; node = node.nextSibling) {
    const { from, to } = node;
    if (from >= start && to - from < longestDrawn && drawnIf[node.name]?.test(state.sliceDoc(from, to))) found.push({ from: state.doc.lineAt(from).from, to: state.doc.lineAt(to).to });
  }
  return found;
}

function draw(state: EditorState, spans: Span[]): { spans: Span[]; drawn: DecorationSet } {
  const idle = spans.filter((span) => !touches(state, span));
  return { spans, drawn: Decoration.set(idle.map(({ from, to }) => Decoration.replace({ widget: new Part(state.sliceDoc(from, to), true), block: true }).range(from, to))) };
}

const blocks = StateField.define({
  create: (state) => draw(state, findBlocks(state)),
  update(known, { docChanged, selection, startState, state }) {
    if (docChanged || syntaxTree(state) !== syntaxTree(startState)) return draw(state, findBlocks(state));
    return selection ? draw(state, known.spans) : known;
  },
  provide: (field) => EditorView.decorations.from(field, ({ drawn }) => drawn),
});

/** Otherwise the arrow keys would jump over a drawn block. */
function stepInto(isDown: boolean): Command {
  return (view) => {
    const { head } = view.state.selection.main;
    const next = view.moveVertically(view.state.selection.main, isDown).head;
    const { spans } = view.state.field(blocks);
    const anchor = isDown ? spans.find(({ from }) => from > head && from <= next)?.from : spans.findLast(({ to }) => to < head && (to >= next || next === head))?.to;
    if (anchor !== undefined) view.dispatch({ selection: { anchor }, scrollIntoView: true });
    return anchor !== undefined;
  };
}

export const drawnBlocks: Extension = [blocks, keymap.of([{ key: "ArrowDown", run: stepInto(true) }, { key: "ArrowUp", run: stepInto(false) }])];
