// A pasted or dropped file is stored under the note, and embedded where it was put, whatever is typed meanwhile.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, WidgetType } from "@codemirror/view";
import type { FilesUploadInput, File as StoredFile } from "beryl";
import { call, query } from "../api";
import { create, on, one, warn } from "../dom";
import { nameOf } from "../filename";
import type { Queue } from "../unsaved";

/** Stands where a file's embed will go. It is no part of the text, so nothing half done is ever saved. */
class Placeholder extends WidgetType {
  constructor(private readonly name: string) {
    super();
  }

  toDOM(): HTMLElement {
    return create("span", { className: "uploading" }, `Uploading ${this.name}…`);
  }
}

interface Upload {
  placeholder: Placeholder;
  at: number;
}

const begin = StateEffect.define<Upload>();
const finish = StateEffect.define<Placeholder>();

const uploads = StateField.define<Upload[]>({
  create: () => [],
  update(current, { changes, effects }) {
    const finished = effects.find((effect) => effect.is(finish))?.value;
    // Files that were put in one place keep their order, and all come before what is typed there.
    const side = finished ? 1 : -1;
    const left = current.filter(({ placeholder }) => placeholder !== finished).map((upload) => ({ ...upload, at: changes.mapPos(upload.at, side) }));
    return [...left, ...effects.flatMap((effect) => (effect.is(begin) ? [effect.value] : []))];
  },
  provide: (field) =>
    EditorView.decorations.from(field, (all): DecorationSet =>
      Decoration.set(all.map(({ placeholder, at }) => Decoration.widget({ widget: placeholder, side: -1 }).range(at)), true),
    ),
});

async function attach(view: EditorView, note: string, file: File, placeholder: Placeholder): Promise<void> {
  let embed = "";
  try {
    const place = query<FilesUploadInput>({ name: nameOf(file), parent_id: note, unique_name: true });
    embed = `![[${(await call<StoredFile>("POST", `/files?${place}`, file)).name}]]`;
  } catch (error) {
    warn(`${file.name} was not stored. ${(error as Error).message}`);
    throw error;
  } finally {
    const changes = view.state.changes({ from: view.state.field(uploads).find((upload) => upload.placeholder === placeholder)?.at ?? 0, insert: embed });
    view.dispatch({ changes, selection: view.state.selection.map(changes, 1), effects: finish.of(placeholder) });
  }
}

export function attachments(note: string, queue: Queue, changed: () => void): Extension {
  const take = (view: EditorView, data: { files: FileList | null } | null, wanted: number): boolean => {
    const word = view.state.wordAt(wanted);
    const at = word && word.from < wanted ? word.to : wanted;
    const files = [...(data?.files ?? [])];
    for (const file of files) {
      const placeholder = new Placeholder(file.name);
      view.dispatch({ effects: begin.of({ placeholder, at }) });
      queue.add(() => attach(view, note, file, placeholder)).then(changed, changed);
      changed();
    }
    return files.length > 0;
  };
  return [
    uploads,
    ViewPlugin.define((view) => {
      const picker = one<HTMLInputElement>("[data-attaches] + input");
      on("click", "[data-attaches]", () => picker.click());
      picker.addEventListener("change", () => {
        take(view, picker, view.state.selection.main.head);
        picker.value = "";
        view.focus();
      });
      return {};
    }),
    EditorView.domEventHandlers({
      // A word processor offers a picture of the copied text beside the text.
      paste: (event, view) => !event.clipboardData?.types.includes("text/rtf") && take(view, event.clipboardData, view.state.selection.main.head),
      drop: (event, view) => take(view, event.dataTransfer, view.posAtCoords(event) ?? view.state.selection.main.head),
    }),
  ];
}
