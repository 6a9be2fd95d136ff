// Puts a fresh page in the place of the one that is shown, and keeps what the person was doing there.
import htmx from "htmx.org";
import { all, one } from "./dom";
import { type Field, fieldsIn, isChanged, isToggle, isUnsent, setDrawn } from "./fields";

export function redraw(page: HTMLElement, fresh: HTMLElement): void {
  const restoreFocus = rememberFocus(page, fresh);
  carryTyping(page, fresh);
  carryFolds(page, fresh);
  replaceAround(page, fresh);
  restoreFocus();
  htmx.process(page);
  htmx.trigger(page, "htmx:load", { elt: page });
  for (const line of all<HTMLInputElement>("[data-quick] [name=line]")) if (line.value !== "") htmx.trigger(line, "reread", {});
}

function carryFolds(page: HTMLElement, fresh: HTMLElement): void {
  const nameOf = (fold: HTMLElement): string => `${fold.parentElement?.id} ${fold.querySelector("summary")?.textContent}`;
  const wasOpen = new Map(all<HTMLDetailsElement>("details", page).map((fold) => [nameOf(fold), fold.open]));
  for (const fold of all<HTMLDetailsElement>("details", fresh)) fold.open = wasOpen.get(nameOf(fold)) ?? fold.open;
}

/** The sidebar and the tree keep their place, and the branches that the person has closed. */
export function redrawPane(pane: HTMLElement, fresh: HTMLElement): void {
  for (const { dataset } of all("[data-branch][aria-expanded=false]", pane)) fresh.querySelector(`[data-branch="${dataset.branch}"]`)?.setAttribute("aria-expanded", "false");
  const { scrollTop } = pane;
  const focused = pane.contains(document.activeElement) ? document.activeElement?.getAttribute("href") : null;
  pane.replaceChildren(...fresh.childNodes);
  pane.scrollTop = scrollTop;
  all("a", pane).find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  htmx.process(pane);
}

/** Leaves a form that saves itself where it is, with its cursor, and gives its idle fields their fresh values. */
function replaceAround(page: HTMLElement, fresh: HTMLElement): void {
  const [kept, successor] = [page, fresh].map((each) => each.querySelector<HTMLElement>(":scope > [data-saves-itself]"));
  const parts = [...fresh.childNodes];
  if (!kept || !successor) return page.replaceChildren(...parts);
  for (const part of [...page.childNodes]) if (part !== kept) part.remove();
  kept.before(...parts.slice(0, parts.indexOf(successor)));
  kept.after(...parts.slice(parts.indexOf(successor) + 1));
  const values = fieldsIn(successor);
  for (const [i, field] of fieldsIn(kept).entries()) {
    const value = values[i]?.name === field.name ? values[i].value : field.value;
    if (field.name === "tags" && isChanged(field)) takeAddedTags(field as HTMLInputElement, value);
    if (isChanged(field) || !field.validity.valid || field.value === value) continue;
    field.value = value;
    setDrawn(field, value);
  }
}

/** Puts the tags that somebody else has added in front of those being typed. */
function takeAddedTags(field: HTMLInputElement, stored: string): void {
  const tagsIn = (text: string): string[] => text.split(",").map((tag) => tag.trim());
  const known = ["", ...tagsIn(field.defaultValue), ...tagsIn(field.value)];
  for (const tag of tagsIn(stored).filter((each) => !known.includes(each))) field.setRangeText(`${tag}, `, 0, 0, "preserve");
  setDrawn(field, stored);
}

function byPlace(page: HTMLElement): Map<string, Field> {
  const forms = all<HTMLFormElement>("form:not([data-saves-itself])", page);
  const placeOf = (form: HTMLFormElement, field: Field): string =>
    [form.getAttribute("hx-post"), form.getAttribute("hx-vals"), field.name, field.type, isToggle(field) && field.value].join();
  return new Map(forms.flatMap((form) => fieldsIn(form).map((field) => [placeOf(form, field), field] as const)));
}

function carryTyping(page: HTMLElement, fresh: HTMLElement): void {
  const successors = byPlace(fresh);
  for (const [place, field] of byPlace(page)) {
    const successor = successors.get(place);
    if (!successor || !isUnsent(field)) continue;
    if (successor instanceof HTMLSelectElement && ![...successor.options].some((option) => option.value === field.value)) continue;
    if (isToggle(field) && isToggle(successor)) successor.checked = field.checked;
    else successor.value = field.value;
    // Typing that began from another text must not pass for an edit of this one.
    if (field.dataset.version && !field.form?.matches("[data-sent]") && field.textContent !== successor.textContent) {
      successor.dataset.version = field.dataset.version;
      successor.textContent = field.textContent;
    }
  }
  fresh.querySelector("[data-quick]")?.append(...all("[data-quick] [name=literal]", page));
  fresh.querySelector("[data-quick] [data-problem]")?.append(...(page.querySelector("[data-quick] [data-problem]")?.childNodes ?? []));
}

/** Focus stays on the same control or, if that has gone, on the one that has taken its place. */
function rememberFocus(page: HTMLElement, fresh: HTMLElement): () => void {
  const within = document.activeElement?.closest("[popover]");
  const focused = within?.previousElementSibling ?? document.activeElement;
  if (!(focused instanceof HTMLElement) || !page.contains(focused) || focused.closest("[data-saves-itself]")) return () => {};
  const kindOf = (control: HTMLElement): string => `${control.classList[0]} ${control.getAttribute("name")}`;
  const alike = (root: HTMLElement): HTMLElement[] => all(focused.localName, root).filter((each) => kindOf(each) === kindOf(focused));
  const successor = alike(fresh)[alike(page).indexOf(focused)] ?? alike(fresh).at(-1) ?? one("main");
  const { value, selectionStart, selectionEnd, selectionDirection } = focused as HTMLInputElement;
  return () => {
    successor.focus({ preventScroll: true });
    const field = successor as HTMLInputElement;
    if (typeof field.selectionStart !== "number") return;
    if (field.value === value) field.setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? undefined);
    else field.selectionStart = field.value.length;
  };
}
