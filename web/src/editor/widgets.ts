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
    if (!/[ x]/i.test(this.text)) box.dataset.mark = this.text;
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

/** What each drawn part is of, and the HTML that it has. */
const mounted = new Map<HTMLElement, { text: string; html?: string }>();

async function fill(content: HTMLElement, part: { text: string; html?: string }): Promise<void> {
  const html = await (parts.get(part.text) ?? fetchPart(part.text));
  if (!html.trim() || html === part.html) return;
  Object.assign(content, { className: "", innerHTML: (part.html = html) });
  document.dispatchEvent(new Event("part"));
}

/** Draws again the parts that show other records. */
export function renewParts(): void {
  const showsOthers = (text: string): boolean => /\[\[|\]\(|^(```|~~~)(tasks|base)/.test(text);
  for (const text of parts.keys()) if (showsOthers(text)) parts.delete(text);
  for (const [content, part] of mounted) if (showsOthers(part.text)) void fill(content, part);
}

/** Finds a clicked word in a part's text. It is undefined where what is drawn is not what was written. */
function offsetOf({ clientX, clientY }: MouseEvent, content: HTMLElement, text: string): number | undefined {
  const caret = document.caretPositionFromPoint?.(clientX, clientY);
  if (!caret || caret.offsetNode.parentElement?.closest("math, figure, .embed") || /^(```|~~~)/.test(text)) return;
  const words = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  for (let from = 0; words.nextNode(); ) {
    const shown = words.currentNode.textContent ?? "";
    const at = shown.trim() ? text.indexOf(shown.trim(), from) : -1;
    if (words.currentNode === caret.offsetNode) return at < 0 ? undefined : at + Math.min(shown.trim().length, Math.max(0, caret.offset - shown.search(/\S/)));
    if (at >= 0) from = at + shown.trim().length;
  }
}

/** The end of the first line that is more than a delimiter. Typing there breaks nothing. */
const safeOffset = (text: string): number => /^(?:(?:---|\$\$|```.*|~~~.*)\n)?.*/.exec(text)?.[0].length ?? 0;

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
    const part = { text: this.text };
    mounted.set(content, part);
    void fill(content, part);
    new ResizeObserver(() => view.requestMeasure()).observe(content);
    frame.onmousedown = (event) => {
      if (event.button !== 0 || (event.target as Element).closest("a, button, summary, audio, video")) return;
      event.preventDefault();
      view.dispatch({ selection: { anchor: view.posAtDOM(frame) + ((this.isBlock ? offsetOf(event, content, this.text) : undefined) ?? safeOffset(this.text)) } });
      view.focus();
    };
    return frame;
  }

  destroy(frame: HTMLElement): void {
    mounted.delete(frame.firstElementChild as HTMLElement);
  }
}
