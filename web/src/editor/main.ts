import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { one } from "../dom";
import { onNews } from "../news";
import { showStatus } from "../sync/status";
import { type Surface, Sync, withLineFeeds } from "../sync/sync";
import { leave, Queue } from "../unsaved";
import { attachments } from "./attach";
import { drawnBlocks, frontmatterEnd } from "./blocks";
import { completeLink, waitForNames } from "./links";
import { markup } from "./markup";
import { offerOutline } from "./outline";
import { preview } from "./preview";
import { revealing } from "./reveal";
import { frontmatterLength } from "./syntax";
import { renewParts } from "./widgets";

const frame = one("[data-editor]");
const title = one<HTMLInputElement>("input", frame);
const opened = JSON.parse(one("script", frame).textContent ?? "");
const text = withLineFeeds(opened.body);
const afterFrontmatter = frontmatterLength(text);
const uploads = new Queue();

const keepOwnLine = EditorState.transactionFilter.of((typing) => {
  if (!typing.docChanged || typing.annotation(Transaction.remote) || !sync.takeLineBreak(typing.startState.selection.main.head)) return typing;
  const at = typing.newSelection.main.head;
  return typing.isUserEvent("input") ? [typing, { changes: { from: at, insert: "\n" }, selection: { anchor: at }, sequential: true }] : typing;
});

/** A note may end with its frontmatter, and the cursor then starts there. */
const keepFrontmatterClosed = EditorState.transactionFilter.of((typing) => {
  const at = typing.startState.selection.main.from;
  const joinsFence = typing.isUserEvent("input") && at > 0 && at === frontmatterEnd(typing.startState) && !["", "\n"].includes(typing.newDoc.sliceString(at, at + 1));
  return joinsFence ? [typing, { changes: { from: at, insert: "\n" }, sequential: true }] : typing;
});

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
    waitForNames,
    revealing,
    preview,
    drawnBlocks,
    keepOwnLine,
    keepFrontmatterClosed,
    attachments(opened.id, uploads, () => sync.typed()),
    keymap.of([{ key: "Mod-s", run: () => Boolean(sync.now()) }, { key: "Mod-e", run: () => Boolean(leave(`/notes/${opened.id}`)) }]),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.updateListener.of((update) => {
      if (update.transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) sync.typed();
    }),
  ],
});

const surface: Surface = {
  text: () => view.state.doc.toString(),
  cursor: () => view.state.selection.main.head,
  apply: (changes) => view.dispatch({ changes, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] }),
  uploads,
};

const path = `/notes/${opened.id}`;
const sync: Sync = new Sync({ path, field: "body", page: `${path}/edit`, query: "?without_backlinks=true" }, opened, surface, title, (state) => {
  showStatus(one("[data-status]", frame), sync, state);
  document.querySelector(".tree [aria-current]")?.replaceChildren(sync.storedTitle);
});

title.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  view.focus();
});

if ("untitled" in title.dataset) {
  title.focus();
  title.select();
} else {
  view.focus();
}
offerOutline(view);
onNews((records) => records?.every(({ id }) => id === opened.id) || renewParts());
void sync.start();
