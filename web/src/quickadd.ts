// Quick add takes the next line at once, and stores the lines in order.
import { create, on, one, warn } from "./dom";
import { clearMarks } from "./marks";
import { post } from "./post";
import { refreshAfter } from "./refresh";
import { Queue } from "./unsaved";

const lines = new Queue();

/** The page may have been drawn again since the line was typed. */
function giveBack(line: string, reason: string): void {
  const form = document.querySelector("[data-quick]");
  if (!form) return warn(`“${line}” was not added. ${reason}`);
  const input = one<HTMLInputElement>("[name=line]", form);
  const isFree = input.value === "";
  if (isFree) input.value = line;
  one("[data-problem]", form).append(create("p", { role: "alert" }, isFree ? reason : `“${line}” was not added. ${reason}`));
}

on<HTMLFormElement>("submit", "[data-quick]", (form, event) => {
  event.preventDefault();
  const sent = new URLSearchParams([...new FormData(form)] as string[][]);
  form.reset();
  clearMarks(form);
  if (lines.size === 0) one("[data-problem]", form).replaceChildren();
  refreshAfter(
    lines.add(async () => {
      const refusal = await post("/do/tasks_quick_add", sent);
      if (!refusal) return;
      giveBack(sent.get("line") ?? "", refusal);
      throw new Error(refusal);
    }),
  );
});
