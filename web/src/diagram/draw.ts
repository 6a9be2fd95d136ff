// Mermaid is large, so it is loaded by the first diagram. What it draws is shown as a picture, in which nothing runs.
import htmx from "htmx.org";
import { all, create } from "../dom";
import type { Order } from "./frame";

let frame: Promise<HTMLIFrameElement> | undefined;
const pictures = new Map<string, Promise<string>>();

async function order(text: string): Promise<string> {
  frame ??= new Promise((resolve) => {
    const made: HTMLIFrameElement = create("iframe", { src: "/diagram", className: "workshop", ariaHidden: "true", tabIndex: -1, onload: () => resolve(made) });
    document.body.append(made);
  });
  const { port1, port2 } = new MessageChannel();
  (await frame).contentWindow?.postMessage({ text, isDark: matchMedia("(prefers-color-scheme: dark)").matches } satisfies Order, "*", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

async function draw(figure: HTMLElement): Promise<void> {
  delete figure.dataset.diagram;
  const text = figure.textContent ?? "";
  if (!pictures.has(text)) pictures.set(text, order(text));
  const svg = await pictures.get(text);
  if (svg) figure.replaceChildren(create("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: `A diagram: ${text.slice(0, 500)}` }));
  else figure.append(create("figcaption", {}, "This diagram cannot be drawn."));
}

const drawAll = (): void => all("[data-diagram]").forEach(draw);

htmx.onLoad(drawAll);
document.addEventListener("part", drawAll);
