// How forms are sent, and where their answers go.
import htmx, { type HtmxRequestConfig, type HtmxResponseInfo } from "htmx.org";
import { all, on, one, warn, workspaceHeader } from "./dom";
import { fieldsIn, isChanged, isUnsent, sentStates, stateOf } from "./fields";
import { holdsWork } from "./unsaved";

type Answer = CustomEvent<HtmxResponseInfo & { shouldSwap: boolean }>;

/** A button outside a form can send it too. */
function formOf(sender: HTMLElement): HTMLElement {
  return sender.hasAttribute("hx-include") ? one(sender.getAttribute("hx-include") ?? "") : sender;
}

let lastRefused: HTMLElement | undefined;

on<HTMLElement, CustomEvent<HtmxRequestConfig>>("htmx:configRequest", "*", (sender, event) => {
  Object.assign(event.detail.headers, workspaceHeader);
  if (sender.dataset.confirmed) event.detail.formData.set(sender.dataset.confirmed, "true");
  delete sender.dataset.confirmed;
  const fields = fieldsIn(formOf(sender));
  for (const field of fields) field.removeAttribute("aria-invalid");
  for (const field of fields) sentStates.set(field, stateOf(field));
  const sendsChanges = sender.dataset.sendsChanges;
  if (sendsChanges === undefined) return;
  // A field that was left alone is not sent, so that it cannot overwrite somebody's later edit.
  const changed = new Set(fields.filter(isChanged).map((field) => field.name));
  for (const field of fields) {
    if (!changed.has(field.name)) event.detail.formData.delete(field.name);
    else if (field.dataset.version) event.detail.formData.set("if_version", field.dataset.version);
  }
  if (changed.size === 0 && sendsChanges !== "or none") {
    event.preventDefault();
    sender.closest<HTMLElement>("[popover]")?.hidePopover();
  }
});

on<HTMLElement, Answer>("htmx:beforeSwap", "*", (_, { detail }) => {
  const problem = detail.requestConfig.elt.closest("form")?.querySelector("[data-problem]");
  if (detail.requestConfig.verb === "post") problem?.replaceChildren();
  if (detail.xhr.status < 400) return;
  if (!detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/html")) {
    warn("Beryl did not take that. Try again in a moment.");
    return;
  }
  lastRefused = detail.requestConfig.elt as HTMLElement;
  detail.shouldSwap = true;
  detail.target = problem ?? (htmx.find("[data-toasts]") as Element);
});

on("htmx:sendError", "*", () => warn("Beryl cannot be reached. What you typed is still here."));

// Going ahead sends all that the refused form or button holds now.
on("click", "[data-confirms]", (button) => {
  if (!lastRefused?.isConnected) return warn("The page has changed meanwhile. Try again.");
  lastRefused.dataset.confirmed = button.dataset.confirms;
  if (lastRefused instanceof HTMLFormElement) lastRefused.requestSubmit();
  else lastRefused.click();
});

on<HTMLElement, Answer>("htmx:beforeOnLoad", "form, [hx-include]", (sender, { detail }) => {
  const form = formOf(sender) as HTMLFormElement;
  if (detail.requestConfig.elt !== sender || detail.xhr.status >= 400) return;
  if ("startsOver" in form.dataset) {
    startOver(form, detail.requestConfig.formData);
  } else {
    form.dataset.sent = "";
  }
});

/** Empties a form, but for what was typed while it was being sent. */
function startOver(form: HTMLFormElement, sent: FormData): void {
  const later = fieldsIn(form)
    .filter((field) => field.type === "text")
    .map((field) => ({ field, value: field.value.replace(String(sent.get(field.name)), "") }));
  form.reset();
  for (const { field, value } of later) field.value = value;
}

// By a double click's second half, another row may lie under the pointer.
on<HTMLElement, CustomEvent<{ triggeringEvent?: UIEvent }>>("htmx:confirm", "button[hx-post]", (_, event) => {
  if ((event.detail.triggeringEvent?.detail ?? 0) > 1) event.preventDefault();
});

on("htmx:afterSwap", "[data-problem]", (problem) => {
  problem.scrollIntoView({ block: "nearest" });
  // The field of a list's row is named as steps[4].title.
  const [name = "", row = "0", column] = problem.querySelector<HTMLElement>("[data-field]")?.dataset.field?.split(/\[|\]\.?/) ?? [];
  const refused = fieldsIn(problem.closest("form") ?? problem).filter((field) => field.name === (column ? `${name}.${column}` : name));
  (column ? refused[Number(row)] : refused[0])?.setAttribute("aria-invalid", "true");
});

on("input", "[aria-invalid]", (field) => field.removeAttribute("aria-invalid"));

on<HTMLFormElement>("change", "[data-filters]", (form) => form.requestSubmit());

// The browser sends these itself, with no header, and another tab may have switched the cookie's workspace.
on<HTMLFormElement, FormDataEvent>("formdata", "[data-filters], [data-palette] form", (_, { formData }) => {
  if (document.querySelectorAll("[hx-post='/workspace']").length > 1) formData.set("workspace", document.body.dataset.workspace ?? "");
});

// Only one of a new password and its removal can be meant.
on<HTMLInputElement>("input", "[data-either] input", (chosen) => {
  for (const other of all<HTMLInputElement>("input", chosen.closest("[data-either]") as Element).filter((each) => each !== chosen)) {
    if (other.type === "checkbox") other.checked = false;
    else other.value = "";
  }
});

// A preview shows what the form has ticked.
on<HTMLAnchorElement>("click", "[data-previews]", (link) => {
  link.search = String(new URLSearchParams(all<HTMLInputElement>("[type=checkbox][name^='display.']").map((box) => [box.name, String(box.checked)])));
});

holdsWork(() => all("form[data-keeps-typing]").flatMap(fieldsIn).some(isUnsent));
