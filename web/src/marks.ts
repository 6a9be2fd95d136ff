// Quick add marks the words that it has taken, in a copy of the line that lies over the field.
import htmx from "htmx.org";
import { all, create, on, one } from "./dom";

const formOf = (part: HTMLElement): HTMLFormElement => part.closest("[data-quick]") as HTMLFormElement;
const lineOf = (form: HTMLElement): HTMLInputElement => one<HTMLInputElement>("[name=line]", form);

/** Keeps the marks that still lie over their own words. */
function align(form: HTMLElement): void {
  const [line, marks] = [lineOf(form), one("[data-marks]", form)];
  while (!line.value.startsWith(marks.textContent ?? "")) marks.lastChild?.remove();
  marks.style.setProperty("--scrolled", `${-line.scrollLeft}px`);
}

/** Forgets what was taken from the line and given back to it. */
export function clearMarks(form: HTMLElement): void {
  for (const each of all("[name=literal]", form)) each.remove();
  for (const each of all("[data-marks], [data-understood]", form)) each.replaceChildren();
}

function keepLiteral(form: HTMLElement, words: string): void {
  form.append(create("input", { type: "hidden", name: "literal", value: words }));
}

on("htmx:afterSwap", "[data-quick] [data-understood]", (understood) => {
  const form = formOf(understood);
  if (lineOf(form).value === "") return clearMarks(form);
  const stretches = [...one<HTMLTemplateElement>("template", understood).content.children];
  // The server reads the line without the spaces before it.
  const indent = create("span", {}, /^\s*/.exec(lineOf(form).value)?.[0] ?? "");
  one("[data-marks]", form).replaceChildren(indent, ...stretches);
  align(form);
});

on("input", "[data-quick] [name=line]", (line) => (lineOf(formOf(line)).value === "" ? clearMarks : align)(formOf(line)));
document.addEventListener("scroll", () => all("[data-quick]").forEach(align), true);

// A mark is a link and no button, since only inline text follows the field's own order in a right-to-left line.
on("click", "[data-marks] a", (mark, event) => {
  event.preventDefault();
  const form = formOf(mark);
  keepLiteral(form, mark.textContent ?? "");
  mark.replaceWith(create("span", {}, mark.textContent ?? ""));
  lineOf(form).focus();
  htmx.trigger(lineOf(form), "reread", {});
});
