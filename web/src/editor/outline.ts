// Lists the headings of the text that is being edited.
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { create, one } from "../dom";
import { frontmatterEnd } from "./blocks";

function entries(view: EditorView): HTMLElement[] {
  const { state } = view;
  const [found, start]: [HTMLElement[], number] = [[], frontmatterEnd(state)];
  for (let node = (ensureSyntaxTree(state, state.doc.length, 500) ?? syntaxTree(state)).topNode.firstChild; node; node = node.nextSibling) {
    const [level, line] = [/Heading(\d)$/.exec(node.name)?.[1], state.doc.lineAt(node.from)];
    if (!level || line.from < start) continue;
    const entry = create("a", { href: "#", dir: "auto" }, line.text.replace(/^\s*#+|[*=`[\]]/g, "").trim());
    entry.dataset.level = level;
    entry.onclick = (event) => {
      event.preventDefault();
      view.dispatch({ selection: { anchor: Math.min(line.to, view.state.doc.length) }, effects: EditorView.scrollIntoView(line.from, { y: "start", yMargin: 80 }) });
      view.focus();
    };
    found.push(entry);
  }
  return found;
}

export function offerOutline(view: EditorView): void {
  const outline = one("[data-outline]");
  const menu = one("[popover]", outline);
  outline.hidden = false;
  menu.addEventListener("beforetoggle", (event) => {
    if ((event as ToggleEvent).newState !== "open") return;
    const found = entries(view);
    menu.replaceChildren(...(found.length > 0 ? found : [create("p", { className: "hint" }, "No headings yet.")]));
  });
}
