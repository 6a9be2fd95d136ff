// Finds the checkboxes of a note that is being read.
import type { NotesTickInput } from "beryl";
import { all } from "./dom";

export function boxesOf(article: HTMLElement): HTMLInputElement[] {
  return all<HTMLInputElement>("input[type=checkbox]", article).filter((box) => !box.closest(".embed, .base"));
}

/** What follows each box in the note, by which the server finds it again. */
export function textsOf(article: HTMLElement): string[] {
  return JSON.parse(article.dataset.checkboxes ?? "[]");
}

/** Shows a tick that the page does not have yet. */
export function showTick({ text, checked, nth }: NotesTickInput): void {
  for (const article of all("[data-ticks]")) {
    const texts = textsOf(article);
    const box = boxesOf(article).filter((_, i) => texts[i] === text)[(nth ?? 1) - 1];
    if (box) box.checked = checked;
  }
}
