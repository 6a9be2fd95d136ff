// A form with data-saves-itself sends each field soon after it has changed.
import { unreachable } from "./api";
import { all, on, one } from "./dom";
import { type Field, fieldsIn, isChanged, setDrawn } from "./fields";
import { post } from "./post";
import { refreshAfter } from "./refresh";
import { holdsWork, Queue } from "./unsaved";

const pause = 800;
const retryAfter = 3000;

const writes = new Queue();
let timer: number | undefined;
/** What each field held when it was refused, and why. Sending that again would not help. */
const refusals = new Map<string, { values: string; reason: string }>();

function changedFields(): Field[] {
  return all("[data-saves-itself]").flatMap(fieldsIn).filter(isChanged);
}

/** A date's year passes through 2, 20 and 202 as it is typed, and half a date reads as none. */
function isFinished(field: Field): boolean {
  return field.validity.valid && (field.type !== "text" || field !== document.activeElement || "entered" in field.dataset);
}

async function send(form: HTMLElement, name: string): Promise<void> {
  const fields = fieldsIn(form).filter((field) => field.name === name);
  const values = fields.map((field) => field.value);
  if (!fields.some(isChanged) || !fields.every(isFinished) || refusals.get(name)?.values === values.join()) return;
  const reason = await post(form.dataset.savesItself ?? "", new URLSearchParams([["id", form.dataset.id ?? ""], ...values.map((value) => [name, value])]));
  if (reason) refusals.set(name, { values: reason === unreachable ? "\n" : values.join(), reason });
  else fields.forEach((field, i) => setDrawn(field, values[i] ?? ""));
  if (reason === unreachable) saveLater(retryAfter);
}

/** The form's status line is the text's. The style sheet puts this in its place while another field is not stored. */
function showState(form: HTMLElement): void {
  one("[data-fields-status]", form).textContent = refusals.size > 0 ? "Not saved" : changedFields().length > 0 ? "Not saved yet" : "";
}

function save(): Promise<unknown> {
  clearTimeout(timer);
  const saved = writes.add(async () => {
    for (const form of all("[data-saves-itself]")) {
      for (const name of new Set(fieldsIn(form).map((field) => field.name))) await send(form, name);
      for (const name of refusals.keys()) if (!changedFields().some((field) => field.name === name)) refusals.delete(name);
      one("[data-problem]", form).textContent = [...refusals.values()].map(({ reason }) => reason).join(" ");
      for (const field of fieldsIn(form)) field.ariaInvalid = refusals.has(field.name) ? "true" : null;
      showState(form);
    }
  });
  refreshAfter(saved);
  return saved;
}

function saveLater(delay: number): void {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

on("change", "[data-saves-itself] [name]", (field) => {
  field.dataset.entered = "";
  saveLater(pause);
});
on<Field>("input", "[data-saves-itself] [name]", (field) => {
  delete field.dataset.entered;
  showState(field.form as HTMLElement);
});
on<Field>("focusout", "[data-saves-itself] [name]", (field) => isChanged(field) && saveLater(0));
on("submit", "[data-saves-itself]", (_, event) => event.preventDefault());

holdsWork(() => changedFields().length > 0, save);
