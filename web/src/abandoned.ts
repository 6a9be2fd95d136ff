// Offers typing that a closed editor left behind. Its record may have gone, so the text itself is shown.
import { create, one } from "./dom";
import { type Abandoned, abandoned } from "./sync/draft";

function offer({ record, draft, drop }: Abandoned): HTMLElement {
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
      create("a", { className: "button primary", href: draft.page ?? `/notes/${record}/edit` }, `Merge it into the ${draft.page?.startsWith("/tasks") ? "task" : "note"}`),
      create("button", { className: "button danger", onclick: discard }, "Discard"),
    ),
  );
  return banner;
}

if (document.querySelector(".page") && !document.querySelector("[data-editor], [data-task]")) {
  void abandoned().then((drafts) => one("main").prepend(...drafts.map(offer)));
}
