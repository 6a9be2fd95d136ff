// A note's checkboxes can be ticked while reading.
import htmx from "htmx.org";
import { all, on } from "./dom";

function boxesOf(article: HTMLElement): HTMLInputElement[] {
  return all<HTMLInputElement>("input[type=checkbox]", article).filter((box) => !box.closest(".embed"));
}

htmx.onLoad(() => {
  for (const article of all("[data-ticks]")) {
    const boxes = boxesOf(article);
    // The server knows a box by its place, which a comment, a footnote or HTML would shift.
    if (boxes.length !== Number(article.dataset.checkboxes) || article.querySelector(".footnotes input")) continue;
    for (const box of boxes) Object.assign(box, { disabled: false, ariaLabel: box.parentElement?.textContent?.trim() || "Done" });
  }
});

on<HTMLInputElement>("click", "[data-ticks] input", (box, event) => {
  const article = box.closest("article") as HTMLElement;
  event.preventDefault();
  const values = { index: boxesOf(article).indexOf(box), if_version: article.dataset.version };
  void htmx.ajax("post", article.dataset.ticks ?? "", { source: article, target: "[data-toasts]", values });
});
