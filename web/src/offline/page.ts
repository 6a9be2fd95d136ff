// Installs the service worker, and shows what waits for the network.
import { showTick } from "../boxes";
import { all, create, on, one } from "../dom";
import { api, flush, list, news, remove } from "./outbox";

const notice = document.querySelector("[data-waiting]");
/** The worker marks a page that it has kept, in a header that a script can read. */
let isKept = (performance.getEntriesByType("navigation") as PerformanceNavigationTiming[])[0]?.serverTiming?.some(({ name }) => name === "kept") ?? false;
let hasWaiting = false;

async function show(): Promise<void> {
  const waiting = await list();
  hasWaiting = waiting.some(([, each]) => each.refusal === undefined);
  const lines = waiting.map(([key, { label, refusal }]) => {
    if (refusal === undefined) return create("li", {}, `Waiting for the network: ${label}`);
    const dismiss = create("button", { className: "button" }, "Dismiss");
    dismiss.onclick = () => void remove(key).then(show);
    return create("li", { className: "late" }, `Not taken: ${label}. ${refusal} `, dismiss);
  });
  if (isKept) lines.unshift(create("li", {}, `No network. This is the page as of ${one(".page").dataset.drawn}.`));
  notice?.replaceChildren(...(lines.length > 0 ? [create("ul", {}, ...lines)] : []));
  for (const [, { work, refusal }] of waiting) {
    if (!("path" in work) || refusal !== undefined) continue;
    if (work.path === `${api}${location.pathname}/tick`) showTick(JSON.parse(work.body));
    if (!/^\/do\/tasks_(complete|reopen)/.test(work.path)) continue;
    const isDone = work.path.includes("complete");
    for (const tick of all(`.tick[hx-vals*="${CSS.escape(new URLSearchParams(work.body).get("id") ?? "")}"]`)) {
      tick.ariaChecked = String(isDone);
      tick.dataset.next = isDone ? "/do/tasks_reopen" : "/do/tasks_complete";
    }
  }
}

/** A tick has a name to wait under, and one that waits can be taken back. */
on<HTMLElement, CustomEvent<{ path: string; formData: FormData }>>("htmx:configRequest", ".tick", (tick, { detail }) => {
  detail.formData.set("_label", tick.ariaChecked === "true" ? (tick.ariaLabel ?? "").replace("Done", "Not done") : (tick.ariaLabel ?? ""));
  detail.path = tick.dataset.next ?? detail.path;
});

export function noteDrawing(reply: Response): void {
  isKept = reply.headers.get("Server-Timing") === "kept";
}

export async function sendWaiting(): Promise<void> {
  const before = (await list()).length;
  if (before > 0) await flush();
  if ((await list()).length < before || isKept) document.dispatchEvent(new Event("changed"));
  await show();
}

if (notice) {
  if (isKept) one("[data-toasts]").replaceChildren(); // they are from when it was kept
  void navigator.serviceWorker?.register("/worker.js").catch(() => {});
  news.onmessage = ({ data: hasSent }) => void (hasSent ? document.dispatchEvent(new Event("changed")) : show());
  on("htmx:load", ".page", () => void show());
  addEventListener("online", () => void sendWaiting());
  // A network that is there and carries nothing sends no event when it recovers.
  setInterval(() => (hasWaiting || isKept) && !document.hidden && void sendWaiting(), 5000);
  void show().then(() => void (hasWaiting && sendWaiting()));
}
