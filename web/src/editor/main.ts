import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { create, on, one } from "../dom";
import { type Note, Refusal } from "./api";
import { attachments } from "./attach";
import { completeLink } from "./links";
import { frontmatterLength, markup } from "./markup";
import { type State, Sync, withLineFeeds } from "./sync";

const frame = one("[data-editor]");
const title = one<HTMLInputElement>("input", frame);
const status = one("[data-status]", frame);
const opened: Note = JSON.parse(one("script", frame).textContent ?? "");
const text = withLineFeeds(opened.body);
const afterFrontmatter = frontmatterLength(text);

const view = new EditorView({
  parent: frame,
  doc: text,
  selection: { anchor: Math.min(text.length, afterFrontmatter && afterFrontmatter + 1) },
  extensions: [
    EditorView.cspNonce.of(frame.dataset.nonce ?? ""),
    EditorView.lineWrapping,
    EditorView.perLineTextDirection.of(true),
    EditorView.contentAttributes.of({ "aria-label": "Text", spellcheck: "true", autocapitalize: "sentences" }),
    placeholder("Write in Markdown. [[ links to a note, and a pasted picture is kept."),
    history(),
    autocompletion({ override: [(context) => completeLink(context, opened.id)], icons: false }),
    markup,
    attachments(opened.id),
    keymap.of([{ key: "Mod-s", run: () => Boolean(sync.now()) }, { key: "Mod-e", run: () => Boolean(leave(`/notes/${opened.id}`)) }]),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.updateListener.of((update) => {
      if (update.transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) sync.typed();
    }),
  ],
});

function describe(state: State): (string | Node)[] {
  if (state === "saved") return ["Saved"];
  if (state === "typing") return ["Saving…"];
  const kept = sync.isSaved ? "" : sync.isKept ? " Your text is kept in this browser." : " Keep this tab open.";
  if (!(state instanceof Refusal)) return [`Beryl cannot be reached; trying again.${kept}`];
  if (state.code === "unauthorized") return [`Your login has ended.${kept} `, create("a", { href: "/login", target: "_blank" }, "Sign in, in a new tab")];
  if (state.code === "not_found") return [`This note has gone, perhaps to the trash.${kept} `, create("a", { href: "/trash", target: "_blank" }, "Open the trash")];
  return [`Not saved: ${state.message}${kept}`];
}

const sync: Sync = new Sync(opened, view, title, (state) => {
  const said = create("span", {}, ...describe(state));
  if (said.textContent !== status.textContent) status.replaceChildren(said);
  status.dataset.status = state instanceof Error ? "failed" : state;
  document.title = `${sync.storedTitle} · Beryl`;
  document.querySelector(".tree [aria-current]")?.replaceChildren(sync.storedTitle);
});

async function leave(address: string): Promise<void> {
  title.blur();
  await sync.now();
  location.assign(address);
}

on<HTMLAnchorElement, MouseEvent>("click", "a[href]:not([target], [href^='#'])", (link, event) => {
  if (sync.isSaved || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void leave(link.href);
});

// Any other write, such as a move or a new note, waits for the text.
on<HTMLElement, CustomEvent<{ issueRequest(skipConfirmation: boolean): void }>>("htmx:confirm", "[hx-post]", (_, event) => {
  if (sync.isSaved || event.defaultPrevented) return;
  event.preventDefault();
  void sync.now().then(() => event.detail.issueRequest(false));
});

title.addEventListener("blur", () => void sync.now());
title.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  view.focus();
});
addEventListener("online", () => void sync.now());
document.addEventListener("visibilitychange", () => void sync.now());
addEventListener("beforeunload", (event) => {
  if (!sync.isSaved) event.preventDefault();
});

if ("untitled" in title.dataset) {
  title.focus();
  title.select();
} else {
  view.focus();
}
void sync.start();
