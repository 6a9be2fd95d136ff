// How forms are sent, and where their answers go.
import htmx, { type HtmxRequestConfig, type HtmxResponseInfo } from "htmx.org";
import { on, warn, workspaceHeader } from "./dom";
import { fieldsIn, isChanged } from "./fields";

type Answer = CustomEvent<HtmxResponseInfo & { shouldSwap: boolean }>;

on<HTMLElement, CustomEvent<HtmxRequestConfig>>("htmx:configRequest", "*", (sender, event) => {
  Object.assign(event.detail.headers, workspaceHeader);
  const sendsChanges = sender.dataset.sendsChanges;
  if (sendsChanges === undefined) return;
  // A field that was left alone is not sent, so that it cannot overwrite somebody's later edit.
  const fields = fieldsIn(sender);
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
  detail.shouldSwap = true;
  detail.target = problem ?? (htmx.find("[data-toasts]") as Element);
});

on("htmx:sendError", "*", () => warn("Beryl cannot be reached. What you typed is still here."));

on<HTMLFormElement, Answer>("htmx:beforeOnLoad", "form", (form, { detail }) => {
  if (detail.requestConfig.elt !== form || detail.xhr.status >= 400) return;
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

on("htmx:afterSwap", "[data-problem]", (problem) => problem.scrollIntoView({ block: "nearest" }));

on<HTMLFormElement>("change", "[data-filters]", (form) => form.requestSubmit());
