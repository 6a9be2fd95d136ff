// Small behaviours that markup asks for by attribute.
import htmx from "htmx.org";
import { all, create, on, one } from "./dom";

htmx.onLoad((loaded) => {
  const within = loaded.parentNode ?? document;
  for (const dialog of all<HTMLDialogElement>("dialog[data-opens]:not([open])", within)) {
    dialog.showModal();
    dialog.addEventListener("close", () => dialog.remove());
  }
  for (const snippet of all("[data-highlights]", within)) highlight(snippet);
});

function highlight(snippet: HTMLElement): void {
  const words = snippet.dataset.highlights?.match(/[\p{L}\p{N}]{2,}/gu);
  if (!words) return;
  const parts = (snippet.textContent ?? "").split(new RegExp(`(?<![a-z])(${words.join("|")})`, "iu"));
  snippet.replaceChildren(...parts.map((part, i) => (i % 2 ? create("mark", {}, part) : part)));
}

on("click", "[aria-expanded]", (button) => {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
});

on("click", "[data-copies]", async (button) => {
  const source = one("pre", button.parentNode as ParentNode);
  getSelection()?.selectAllChildren(source); // where plain HTTP has no clipboard, the keyboard can copy it
  await navigator.clipboard.writeText(source.textContent ?? "");
  button.dataset.icon = "check";
});

on("click", "[data-remembers]", (button) => {
  document.cookie = `${button.dataset.remembers}=1; path=/; max-age=${400 * 86_400}; samesite=lax`;
  document.dispatchEvent(new Event("changed"));
});

on("click", "[data-outline] a", (link) => link.closest<HTMLElement>("[popover]")?.hidePopover());

on("click", ".toast [data-dismisses]", (button) => button.closest(".toast")?.remove());

on("animationend", ".toasts > .toast", (toast, event) => {
  if ((event as AnimationEvent).animationName === "leave") toast.remove();
});

for (const list of all("[data-zones]")) list.append(...Intl.supportedValuesOf("timeZone").map((value) => create("option", { value })));
for (const input of all<HTMLInputElement>("[data-guesses-zone]")) input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

document.querySelector(".tree [aria-current]")?.scrollIntoView({ block: "nearest" });
