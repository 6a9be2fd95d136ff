// The form that takes what has been shared with the app, or typed on the spot.
import { today } from "../day";
import { create, on, one } from "../dom";
import { add, list, named, recall, remember } from "./outbox";
import { sendWaiting } from "./page";

export interface Shared {
  text: string;
  files: File[];
}

const form = document.querySelector<HTMLFormElement>("[data-capture]");

async function takeShared(into: HTMLFormElement): Promise<void> {
  const shared = await recall<Shared>("shared");
  if (!shared) return;
  const chosen = new DataTransfer();
  for (const file of shared.files) chosen.items.add(file);
  one<HTMLTextAreaElement>("textarea", into).value = shared.text;
  one<HTMLInputElement>("[type=file]", into).files = chosen.files;
}

async function capture(from: HTMLFormElement, isDaily: boolean): Promise<void> {
  const [text, files] = [one<HTMLTextAreaElement>("textarea", from).value, [...(one<HTMLInputElement>("[type=file]", from).files ?? [])].map(named)];
  if (text.trim() === "" && files.length === 0) return one("[data-problem]", from).replaceChildren("Type something, or choose a picture.");
  const key = await add({ workspace: document.body.dataset.workspace ?? "", label: text.trim() || (files[0]?.name ?? ""), work: { text, files, day: isDaily ? today() : null } });
  await remember("shared", undefined);
  from.reset();
  one("[data-problem]", from).replaceChildren();
  await sendWaiting();
  const isTaken = !(await list()).some(([other]) => other === key);
  if (isTaken) one("[data-toasts]").replaceChildren(create("div", { className: "toast" }, isDaily ? "Added to today's note" : "Added to the inbox"));
}

if (form) void takeShared(form);

on<HTMLFormElement, SubmitEvent>("submit", "[data-capture]", (from, event) => {
  event.preventDefault();
  void capture(from, (event.submitter as HTMLButtonElement | null)?.value === "daily");
});
