// Draws the page again after a change, and on coming back to it, since an assistant may have made one.
import htmx from "htmx.org";
import { all, one, workspaceHeader } from "./dom";
import { type Field, fieldsIn, isChanged, isToggle } from "./fields";

let latest = 0;

async function fetchPage(): Promise<HTMLElement | null> {
  const reply = await fetch(location.href, { headers: { ...workspaceHeader, "HX-Request": "true" } });
  return new DOMParser().parseFromString(await reply.text(), "text/html").querySelector(".page");
}

async function refresh(): Promise<void> {
  if (!document.querySelector(".page") || document.querySelector("[data-editor], [data-stays]")) return;
  const turn = ++latest;
  one("main").ariaBusy = "true";
  const fresh = await fetchPage().catch(() => null);
  if (turn !== latest) return;
  one("main").ariaBusy = null;
  if (!fresh) return;

  const page = one(".page");
  const restoreFocus = rememberFocus(page, fresh);
  carryTyping(page, fresh);
  page.replaceWith(fresh);
  restoreFocus();
  htmx.process(fresh);
  htmx.trigger(fresh, "htmx:load", { elt: fresh });
}

function byPlace(page: HTMLElement): Map<string, Field> {
  const forms = all<HTMLFormElement>("form:not([data-sent])", page);
  const placeOf = (form: HTMLFormElement, field: Field): string =>
    [form.getAttribute("hx-post"), form.getAttribute("hx-vals"), field.name, field.type, isToggle(field) && field.value].join();
  return new Map(forms.flatMap((form) => fieldsIn(form).map((field) => [placeOf(form, field), field] as const)));
}

function carryTyping(page: HTMLElement, fresh: HTMLElement): void {
  const successors = byPlace(fresh);
  for (const [place, field] of byPlace(page)) {
    const successor = successors.get(place);
    if (!successor || !isChanged(field)) continue;
    if (successor instanceof HTMLSelectElement && ![...successor.options].some((option) => option.value === field.value)) continue;
    if (isToggle(field) && isToggle(successor)) successor.checked = field.checked;
    else successor.value = field.value;
    // Typing that began from another text must not pass for an edit of this one.
    if (field.dataset.version && field.textContent !== successor.textContent) {
      successor.dataset.version = field.dataset.version;
      successor.textContent = field.textContent;
    }
  }
}

/** Focus stays on the same control or, if that has gone, on the one that has taken its place. */
function rememberFocus(page: HTMLElement, fresh: HTMLElement): () => void {
  const within = document.activeElement?.closest("[popover]");
  const focused = within?.previousElementSibling ?? document.activeElement;
  if (!(focused instanceof HTMLElement) || !page.contains(focused)) return () => {};
  const kindOf = (control: HTMLElement): string => `${control.classList[0]} ${control.getAttribute("name")}`;
  const alike = (root: HTMLElement): HTMLElement[] => all(focused.localName, root).filter((each) => kindOf(each) === kindOf(focused));
  const successor = alike(fresh)[alike(page).indexOf(focused)] ?? alike(fresh).at(-1) ?? one("main");
  return () => {
    successor.focus({ preventScroll: true });
    if (successor instanceof HTMLInputElement && successor.type === "text") successor.selectionStart = successor.value.length;
  };
}

document.addEventListener("changed", refresh);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !document.querySelector(".menu:popover-open, details[open]")) void refresh();
});
