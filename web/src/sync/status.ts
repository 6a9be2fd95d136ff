import { Refusal } from "../api";
import { create } from "../dom";
import type { State, Sync } from "./sync";

function describe(sync: Sync, state: State): (string | Node)[] {
  if (state === "saved") return ["Saved"];
  if (state === "typing") return ["Saving…"];
  const kept = sync.isSaved ? "" : sync.isKept ? " Your text is kept in this browser." : " Keep this tab open.";
  if (!(state instanceof Refusal)) return [`Beryl cannot be reached; trying again.${kept}`];
  if (state.code === "unauthorized") return [`Your login has ended.${kept} `, create("a", { href: "/login", target: "_blank" }, "Sign in, in a new tab")];
  if (state.code === "not_found") return [`This has gone, perhaps to the trash.${kept} `, create("a", { href: "/trash", target: "_blank" }, "Open the trash")];
  return [`Not saved: ${state.message}${kept}`];
}

export function showStatus(status: HTMLElement, sync: Sync, state: State): void {
  const said = create("span", {}, ...describe(sync, state));
  if (said.textContent !== status.textContent) status.replaceChildren(said);
  status.dataset.status = state instanceof Error ? "failed" : state;
  document.title = `${sync.storedTitle} · Beryl`;
}
