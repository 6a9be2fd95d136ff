// Offers typing that a closed editor left behind. Its note may have gone, so the text itself is shown.
import { create, one } from "./dom";
import { type Abandoned, abandoned } from "./editor/draft";

function offer({ note, draft, drop }: Abandoned): HTMLElement {
  const discard = (): void => {
    if (!confirm("Discard this typing for good?")) return;
    drop();
    banner.remove();
  };
  const banner = create(
    "details",
    { className: "card unsaved" },
    create("summary", {}, `This browser holds typing in “${draft.typedTitle ?? draft.storedTitle}” that was not saved`),
    create("textarea", { readOnly: true, value: draft.text, ariaLabel: "The text" }),
    create(
      "div",
      { className: "actions" },
      create("a", { className: "button primary", href: `/notes/${note}/edit` }, "Merge it into the note"),
      create("button", { className: "button danger", onclick: discard }, "Discard"),
    ),
  );
  return banner;
}

if (document.querySelector(".page") && !document.querySelector("[data-editor]")) {
  void abandoned().then((drafts) => one("main").prepend(...drafts.map(offer)));
}
