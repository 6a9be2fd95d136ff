// A link or another write waits for what is unsaved. Leaving in any other way asks first.
import { on } from "./dom";
import { leave, saveAll, unsavedWork } from "./unsaved";

const canSave = (): boolean => unsavedWork().some(Boolean);

on<HTMLAnchorElement, MouseEvent>("click", "a[href]:not([target], [href^='#'])", (link, event) => {
  if (!canSave() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void leave(link.href);
});

on<HTMLElement, CustomEvent<{ issueRequest(skipConfirmation: boolean): void }>>("htmx:confirm", "[hx-post]", (sender, event) => {
  if (!canSave() || event.defaultPrevented) return;
  event.preventDefault();
  sender.classList.add("htmx-request"); // which keeps the page from being drawn again without it
  void saveAll().then(() => {
    sender.classList.remove("htmx-request");
    event.detail.issueRequest(false);
  });
});

addEventListener("beforeunload", (event) => {
  if (unsavedWork().length === 0) return;
  event.preventDefault();
  (document.activeElement as HTMLElement | null)?.blur();
  void saveAll();
});
