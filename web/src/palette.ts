// Search from anywhere.
import { all, on, one } from "./dom";

function open(): void {
  const palette = document.querySelector<HTMLDialogElement>("[data-palette]");
  palette?.showModal();
  palette?.querySelector("input")?.select();
}

on("click", "[data-opens-palette]", open);

on<HTMLDialogElement>("click", "[data-palette]", (palette, event) => {
  if (event.target === palette) palette.close();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "k" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    open();
  }
});

on<HTMLDialogElement, KeyboardEvent>("keydown", "[data-palette]", (palette, event) => {
  const input = one<HTMLInputElement>("input", palette);
  const results = all(".result", palette);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step) {
    event.preventDefault();
    // The first result is already chosen while the input has the focus.
    const next = Math.max(0, results.indexOf(event.target as HTMLElement)) + step;
    (next > 0 ? (results[next] ?? results.at(-1)) : input)?.focus();
  } else if (event.key === "Enter") {
    // Results for what was typed earlier are not chosen; the form then opens the full search.
    if (event.target === input && palette.querySelector<HTMLElement>("[data-query]")?.dataset.query === input.value) {
      event.preventDefault();
      results[0]?.click();
    }
  } else if (event.key.length === 1 || event.key === "Backspace") {
    input.focus();
  }
});
