// A note's checkboxes can be ticked while reading.
import htmx from "htmx.org";
import type { NotesTickInput } from "beryl";
import { call } from "./api";
import { boxesOf, textsOf } from "./boxes";
import { all, on, warn } from "./dom";
import { refreshAfter } from "./refresh";
import { Queue } from "./unsaved";

const ticks = new Queue();

htmx.onLoad(() => {
  for (const article of all("[data-ticks]")) {
    const boxes = boxesOf(article);
    // A box gets its text by its place, which a comment, a footnote or HTML would shift.
    if (boxes.length !== textsOf(article).length || article.querySelector(".footnotes input")) continue;
    for (const box of boxes) Object.assign(box, { disabled: false, ariaLabel: box.parentElement?.textContent?.trim() || "Done" });
  }
  showSoughtLine();
});

let hasScrolled = false;

/** A task leads to its line by that line's text. */
function showSoughtLine(): void {
  const sought = new URLSearchParams(location.search).get("line");
  const article = document.querySelector<HTMLElement>("[data-checkboxes]");
  const item = sought && article && boxesOf(article)[textsOf(article).indexOf(sought)]?.closest("li");
  if (!item) return;
  item.classList.add("sought");
  if (!hasScrolled) item.scrollIntoView({ block: "center" });
  hasScrolled = true;
}

on<HTMLInputElement>("change", "[data-ticks] input[type=checkbox]", (box) => {
  const article = box.closest("article") as HTMLElement;
  const [texts, place, checked] = [textsOf(article), boxesOf(article).indexOf(box), box.checked];
  const text = texts[place] ?? "";
  const countIn = (some: string[]): number => some.filter((each) => each === text).length;
  refreshAfter(
    ticks.add(() =>
      call("POST", article.dataset.ticks ?? "", { text, checked, among: countIn(texts), nth: countIn(texts.slice(0, place + 1)) } satisfies Omit<NotesTickInput, "id">).catch((error) => {
        box.checked = !checked;
        warn(`“${text}” is as it was. ${error.code === "no_match" ? "Its line has been changed meanwhile." : error.message}`);
        throw error;
      }),
    ),
  );
});
