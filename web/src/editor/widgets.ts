// What the editor shows in the place of markup.
import { type EditorView, WidgetType } from "@codemirror/view";
import { create, one, workspaceHeader } from "../dom";

const notePath = (): string => `/notes/${one("[data-editor]").dataset.editor}`;

/** The server knows where a name leads. */
export const addressOf = (name: string): string => `${notePath()}/link?${new URLSearchParams({ to: name, workspace: document.body.dataset.workspace ?? "" })}`;

/** Widgets of one class with the same text are the same. */
abstract class Shown extends WidgetType {
  constructor(protected readonly text: string) {
    super();
  }

  eq(other: Shown): boolean {
    return other.text === this.text;
  }
}

export class Bullet extends Shown {
  toDOM(): HTMLElement {
    return create("span", { className: "md-bullet" }, this.text);
  }
}

/** Its text is the character between the brackets. */
export class Checkbox extends Shown {
  toDOM(view: EditorView): HTMLElement {
    const box = create("input", { type: "checkbox", checked: /x/i.test(this.text), ariaLabel: this.text === "-" ? "Cancelled" : "Done", tabIndex: -1 });
    if (!/[ x-]/i.test(this.text)) box.dataset.mark = this.text;
    box.onmousedown = (event) => event.preventDefault();
    box.onchange = () => {
      const from = view.state.doc.lineAt(view.posAtDOM(box));
      const mark = from.from + from.text.indexOf("[") + 1;
      view.dispatch({ changes: { from: mark, to: mark + 1, insert: box.checked ? "x" : " " }, userEvent: "input.tick" });
    };
    return create("span", { className: "prose md-box" }, create("article", {}, box));
  }
}

const parts = new Map<string, Promise<string>>();

function fetchPart(text: string): Promise<string> {
  const fetched = fetch(`${notePath()}/part`, { method: "POST", headers: { ...workspaceHeader, "HX-Request": "true" }, body: new URLSearchParams({ text }) });
  const part = fetched.then((reply) => (reply.ok ? reply.text() : "")).catch(() => "");
  void part.then((html) => html || parts.delete(text));
  parts.set(text, part);
  return part;
}

/** Has the next drawing ask again. */
export const forgetParts = (): void => parts.clear();

/** A picture, a formula, a table or anything else that the server draws as in the reading view. Its text shows until then. */
export class Part extends Shown {
  constructor(
    text: string,
    private readonly isBlock: boolean,
  ) {
    super(text);
  }

  toDOM(view: EditorView): HTMLElement {
    const content = create("article", { dir: "auto", className: "md-waiting" }, this.text);
    const frame = create(this.isBlock ? "div" : "span", { className: "prose md-part" }, content);
    void (parts.get(this.text) ?? fetchPart(this.text)).then((html) => {
      if (!html.trim()) return;
      Object.assign(content, { className: "", innerHTML: html });
      document.dispatchEvent(new Event("part"));
    });
    new ResizeObserver(() => view.requestMeasure()).observe(content);
    frame.onmousedown = (event) => {
      if (event.button !== 0 || (event.target as Element).closest("a, button, summary, audio, video")) return;
      event.preventDefault();
      view.dispatch({ selection: { anchor: view.posAtDOM(frame) + 1 } });
      view.focus();
    };
    return frame;
  }
}
