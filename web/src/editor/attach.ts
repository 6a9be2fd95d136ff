// A pasted or dropped file is stored under the note and embedded in it.
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { warn } from "../dom";
import { call } from "./api";

/** A clipboard calls every picture image.png, and a link cannot spell some signs. */
function nameOf(file: File): string {
  const stamp = new Date().toISOString().replace(/\D/g, "");
  return file.name.replace(/^image(?=\.)/, `Pasted image ${stamp}`).replace(/[[\]|#^]/g, "-");
}

async function attach(view: EditorView, note: string, file: File): Promise<void> {
  try {
    const { name } = await call<{ name: string }>("POST", `/files?${new URLSearchParams({ name: nameOf(file), parent_id: note })}`, file);
    const at = view.state.selection.main.head;
    const embed = `![[${name}]]`;
    view.dispatch({ changes: { from: at, insert: embed }, selection: { anchor: at + embed.length } });
  } catch (error) {
    warn(`${file.name} was not stored. ${(error as Error).message}`);
  }
}

export function attachments(note: string): Extension {
  const take = (view: EditorView, data: DataTransfer | null): boolean => {
    const files = [...(data?.files ?? [])];
    for (const file of files) void attach(view, note, file);
    return files.length > 0;
  };
  return EditorView.domEventHandlers({
    // A word processor offers a picture of the copied text beside the text.
    paste: (event, view) => !event.clipboardData?.types.includes("text/rtf") && take(view, event.clipboardData),
    drop(event, view) {
      const anchor = view.posAtCoords(event);
      if (anchor !== null && event.dataTransfer?.files.length) view.dispatch({ selection: { anchor } });
      return take(view, event.dataTransfer);
    },
  });
}
