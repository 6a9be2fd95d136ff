// Runs in a sandboxed frame beside Mermaid, and answers each diagram's text with a picture.
declare const mermaid: { initialize(settings: object): void; render(id: string, text: string): Promise<{ svg: string }> };

export interface Order {
  text: string;
  isDark: boolean;
}

/** It is empty for a text that Mermaid cannot draw. */
async function draw({ text, isDark }: Order): Promise<string> {
  mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, htmlLabels: false, theme: isDark ? "dark" : "neutral", fontFamily: "sans-serif" });
  const { svg } = await mermaid.render("diagram", text).catch(() => ({ svg: "" }));
  const picture = new DOMParser().parseFromString(svg, "text/html").querySelector("svg");
  if (!picture) return "";
  const { width, height } = picture.viewBox.baseVal;
  picture.setAttribute("width", String(width));
  picture.setAttribute("height", String(height));
  return new XMLSerializer().serializeToString(picture);
}

let turn: Promise<unknown> = Promise.resolve();

addEventListener("message", ({ data, ports, source }) => {
  if (source === parent) turn = turn.then(() => draw(data)).then((svg) => ports[0]?.postMessage(svg));
});
