// Sends a form of the app's without htmx, which would drop a second one or lose its answer to a new page.
import htmx from "htmx.org";
import { unreachable } from "./api";
import { one, workspaceHeader } from "./dom";

/** Shows the answer and returns nothing, or else returns why the form was not taken. */
export async function post(path: string, form: URLSearchParams): Promise<string | undefined> {
  try {
    const reply = await fetch(path, { method: "POST", headers: { ...workspaceHeader, "HX-Request": "true" }, body: form, keepalive: true });
    const answer = await reply.text();
    if (!reply.ok) return new DOMParser().parseFromString(answer, "text/html").querySelector(".failed span")?.textContent ?? unreachable;
    htmx.swap(one("[data-toasts]"), answer, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 });
  } catch {
    return unreachable;
  }
}
