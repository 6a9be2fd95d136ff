// Adding, removing and ordering a routine's steps.
import { on, one } from "./dom";

on("click", "[data-step]", (button) => {
  const list = one("[data-steps]");
  const row = button.closest("li");
  switch (button.dataset.step) {
    case "add":
      list.append(one<HTMLTemplateElement>("[data-new-step]").content.cloneNode(true));
      one("li:last-child input", list).focus();
      break;
    // The neighbour moves, so that the button keeps the focus.
    case "up":
      if (row?.previousElementSibling) row.after(row.previousElementSibling);
      break;
    case "down":
      if (row?.nextElementSibling) row.before(row.nextElementSibling);
      break;
    case "remove":
      row?.remove();
      if (list.children.length === 0) one("[data-step=add]").click();
      else one("[data-step=add]").focus();
  }
});
