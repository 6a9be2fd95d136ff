// Where markup shows. That follows the selection, but waits while the mouse is down, or the text would move under it.
import { type EditorState, type Extension, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

export interface Span {
  from: number;
  to: number;
}

let isMouseDown = false;

const revealed = StateField.define({
  create: ({ selection }) => selection,
  update: (known, { changes, newSelection }) => (isMouseDown ? known.map(changes) : newSelection),
});

export const touches = (state: EditorState, { from, to }: Span): boolean => state.field(revealed).ranges.some((range) => range.from <= to && range.to >= from);

function holdUntilReleased(_: MouseEvent, view: EditorView): void {
  const held = new AbortController();
  const release = (): void => {
    held.abort();
    isMouseDown = false;
    view.dispatch({ selection: view.state.selection });
  };
  isMouseDown = true;
  for (const type of ["mouseup", "dragend", "keydown", "contextmenu"]) addEventListener(type, release, { signal: held.signal, capture: true });
}

export const revealing: Extension = [revealed, EditorView.domEventObservers({ mousedown: holdUntilReleased })];
