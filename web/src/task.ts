// A task's title and notes save themselves, as a note's do.
import { one } from "./dom";
import { showStatus } from "./sync/status";
import { type Surface, Sync } from "./sync/sync";

const frame = one("[data-task]");
const notes = one<HTMLTextAreaElement>("textarea", frame);
const opened = JSON.parse(one("script", frame).textContent ?? "");

const surface: Surface = {
  text: () => notes.value,
  cursor: () => notes.selectionEnd,
  apply(changes) {
    changes.iterChanges((fromA, toA, fromB, _, inserted) => notes.setRangeText(inserted.toString(), fromB, fromB + toA - fromA, "preserve"));
  },
};

let version: number = opened.version;
const sync: Sync = new Sync({ path: `/tasks/${opened.id}`, field: "notes", page: `/tasks/${opened.id}` }, opened, surface, one("input", frame), (state) => {
  showStatus(one("[data-status]", frame), sync, state);
  if (sync.version !== version) document.dispatchEvent(new Event("changed"));
  version = sync.version;
});

notes.addEventListener("beforeinput", (event) => {
  const at = notes.selectionStart;
  if (sync.takeLineBreak(at) && event.inputType.startsWith("insert")) notes.setRangeText("\n", at, at, "start");
});
notes.addEventListener("input", () => sync.typed());
notes.addEventListener("blur", () => void sync.now());

void sync.start();
