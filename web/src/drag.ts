// A note in the tree is moved by dropping it on another, or on the tree's heading for the top level.
import { all, on, warn } from "./dom";
import { post } from "./post";
import { refreshAfter } from "./refresh";

let dragged: HTMLElement | undefined;

const mayTake = (target: HTMLElement): boolean => dragged !== undefined && !dragged.closest("li")?.contains(target);

function clear(mark: string): void {
  for (const each of all(`.${mark}`)) each.classList.remove(mark);
}

async function move(note: HTMLElement, { dataset }: HTMLElement): Promise<void> {
  const changesReaders = dataset.drop !== "" && dataset.project !== note.dataset.project;
  if (changesReaders && !confirm(`“${note.textContent}” and all in it will be seen by ${dataset.project ? "the members of " : ""}${dataset.readers}. Move it?`)) return;
  const refusal = await post(`/notes/${note.dataset.drop}/file`, new URLSearchParams({ parent_id: dataset.drop ?? "" }));
  if (refusal) warn(refusal);
}

on("dragstart", ".tree li > [data-drop]", (note) => (dragged = note).classList.add("dragged"));

on("dragover", "[data-drop]", (target, event) => {
  if (!mayTake(target)) return;
  event.preventDefault();
  target.classList.add("target");
});

on("dragleave", "[data-drop]", () => clear("target"));

on("drop", "[data-drop]", (target, event) => {
  event.preventDefault();
  if (dragged && mayTake(target)) refreshAfter(move(dragged, target));
});

document.addEventListener("dragend", () => {
  dragged = undefined;
  ["dragged", "target"].forEach(clear);
});
