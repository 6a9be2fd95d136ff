// Sends a file to be imported, and shows the report.
import type { ImportReport } from "beryl";
import { all, create, on, one, workspaceHeader } from "./dom";

/** Only XMLHttpRequest tells how far an upload is. */
function send(address: string, file: File, progress: HTMLProgressElement): Promise<ImportReport> {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.open("POST", address);
    for (const [name, value] of Object.entries(workspaceHeader)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => Object.assign(progress, { max: total, value: loaded });
    request.upload.onload = () => progress.removeAttribute("value");
    request.onloadend = () => {
      if (request.status === 200) resolve(request.response);
      else reject(new Error(request.response?.message ?? "The connection was lost. Importing again is safe."));
    };
    request.send(file);
  });
}

function show(report: ImportReport): void {
  const remarks = report.remarks.map(({ type, source, message }) => create("li", {}, create("b", {}, `${source} (${type})`), ` ${message}`));
  const list = create("ul", { tabIndex: 0, ariaLabel: "Remarks", hidden: remarks.length === 0 }, ...remarks);
  one("[data-report]").hidden = false;
  one("[data-report-text]").replaceChildren(create("p", {}, report.summary), list);
  one("[data-report]").scrollIntoView({ block: "center" });

  const undo = one("[data-report-undo]");
  undo.hidden = !report.change_id;
  one<HTMLInputElement>("input", undo).value = report.change_id ?? "";
}

on<HTMLFormElement, SubmitEvent>("submit", "[data-imports]", async (form, event) => {
  event.preventDefault();
  const file = one<HTMLInputElement>("[type=file]", form).files?.[0];
  if (!file) return;
  const query = new URLSearchParams([...new FormData(form, event.submitter)] as string[][]);
  if (form.dataset.imports?.endsWith("todoist")) {
    query.set("name", file.name);
    if (!/\.zip$/i.test(file.name)) query.set("exported_on", new Date(file.lastModified).toLocaleDateString("sv"));
  }
  const progress = one<HTMLProgressElement>("progress", form);
  const setBusy = (busy: boolean): void => {
    progress.hidden = !busy;
    for (const button of all<HTMLButtonElement>("button", form)) button.disabled = busy;
  };
  one("[data-problem]", form).replaceChildren();
  setBusy(true);
  try {
    show(await send(`${document.body.dataset.api}${form.dataset.imports}?${query}`, file, progress));
  } catch (error) {
    one("[data-problem]", form).replaceChildren((error as Error).message);
  }
  setBusy(false);
});
