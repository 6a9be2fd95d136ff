// Draws the page again after a change, whoever has made it.
import { all, one, workspaceHeader } from "./dom";
import { onNews } from "./news";
import { noteDrawing } from "./offline/page";
import { redraw, redrawPane } from "./redraw";

let latest = 0;
let writesUnderWay = 0;
let isOwnPending = false;

/** Draws the page again once a write has ended. Until then a fresh page would lack it. */
export function refreshAfter(write: Promise<unknown>): void {
  writesUnderWay++;
  latest++;
  one("main").ariaBusy = "true";
  void Promise.allSettled([write]).then(() => {
    writesUnderWay--;
    void refresh();
  });
}

const isWriting = (): boolean => writesUnderWay > 0 || document.querySelector("[hx-post].htmx-request") !== null;

async function fetchPage(): Promise<Document> {
  const top = "00000000-0000-0000-0000-000000000000";
  const listed = ":scope > li:not(li:has(> button.more) ~ li) > [data-drop]"; // the open note may be shown after "Show more"
  const expanded = all(".tree > ul, [data-branch][aria-expanded=true] ~ ul").map(
    (level) => `${level.parentElement?.querySelector<HTMLElement>(":scope > [data-branch]")?.dataset.branch ?? top}=${all(listed, level).length}`,
  );
  const reply = await fetch(location.href, { headers: { ...workspaceHeader, "HX-Request": "true", "Beryl-Expanded": expanded.join("&"), "Beryl-Whole-Page": "true" } });
  noteDrawing(reply);
  // A page says that its record has gone, unless something is being typed there.
  if (!reply.ok && (reply.status !== 404 || document.querySelector("[data-saves-itself], [data-keeps-typing]"))) throw new Error(reply.statusText);
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

const [panes, crumbs] = [[".tree", ".sidebar"], ".crumbs"];

/** Each part as the server last sent it. One that comes again unchanged is left alone, with its selection and any video that plays. */
const drawn = new Map([".page", crumbs, ...panes].map((part) => [part, document.querySelector(part)?.innerHTML]));

function changedPart(fresh: Document, part: string): HTMLElement | undefined {
  const found = fresh.querySelector<HTMLElement>(part);
  if (!found || !document.querySelector(part) || found.innerHTML === drawn.get(part)) return;
  drawn.set(part, found.innerHTML);
  return found;
}

const isInUse = (): boolean => document.querySelector(".menu:popover-open, .dragged, .page dialog[open]") !== null;

/** The person's own change always draws the page, which empties the form that made it. News waits while a menu is open. */
async function refresh(isOwn = true): Promise<void> {
  if (!document.querySelector(".page")) return;
  const turn = ++latest;
  isOwnPending ||= isOwn;
  one("main").ariaBusy = "true";
  const fresh = await fetchPage().catch(() => null);
  while (turn === latest && !isOwnPending && isInUse()) {
    one("main").ariaBusy = null;
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  if (turn !== latest) return;
  // A write's sender must stay on the page to get its answer.
  if (isWriting()) return void setTimeout(() => turn === latest && refresh(isOwn), 200);
  one("main").ariaBusy = null;
  if (isOwnPending) drawn.delete(".page");
  // A chosen file, and the report of its import, outlast news.
  const staysAsItIs = document.querySelector("[data-editor], [data-stays]") || (!isOwnPending && all<HTMLInputElement>("[type=file]").some(({ value }) => value));
  isOwnPending = false;
  if (!fresh) return;

  const page = staysAsItIs ? undefined : changedPart(fresh, ".page");
  for (const part of staysAsItIs ? [...panes, crumbs] : panes) {
    const pane = changedPart(fresh, part);
    if (pane) redrawPane(one(part), pane);
  }
  if (staysAsItIs) return;
  one(".page").dataset.drawn = fresh.querySelector<HTMLElement>(".page")?.dataset.drawn;
  if (page) redraw(one(".page"), page);
  else document.dispatchEvent(new Event("unchanged"));
}

let newsTimer: number | undefined;

/** A stream of news lets each drawing finish, where it would otherwise overtake them all. */
function refreshSoon(): void {
  clearTimeout(newsTimer);
  if (one("main").ariaBusy) newsTimer = setTimeout(refreshSoon, 100);
  else void refresh(false);
}

document.addEventListener("changed", () => void refresh());
document.addEventListener("visibilitychange", () => !document.hidden && document.querySelector(".page") && refreshSoon());

onNews((records) => {
  // An editor's own saves change nothing around it.
  const edited = document.querySelector<HTMLElement>("[data-editor]")?.dataset;
  const parent = edited?.parent;
  for (const { id, parent_id = "" } of records ?? []) if (edited && id === edited.editor) edited.parent = parent_id;
  if (!edited || !records?.every(({ id, parent_id = "" }) => id === edited.editor && parent_id === parent)) refreshSoon();
});

// That an assistant has connected is no change to any record, so the feed does not tell.
setInterval(() => !document.hidden && document.querySelector("[data-awaits]") && refreshSoon(), 3000);
