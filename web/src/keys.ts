// A control with data-key answers to that key, unless something is being typed. Beside an editor
// none does, since a key that has missed the text must not make a note or undo a change.
import { all } from "./dom";

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLElement && event.target.closest("input, textarea, select, [contenteditable], dialog");
  if (isTyping || (document.querySelector("[data-editor]") && event.key !== "/") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const control = all("[data-key]").findLast((each) => each.dataset.key === event.key);
  if (!control) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.focus();
  else control.click();
});
