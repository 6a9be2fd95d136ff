// A running step counts down, or up if it has no length. It goes by the server's clock.
import htmx from "htmx.org";
import { all, one } from "./dom";

const startedAt = new WeakMap<HTMLElement, number>();

function tick(): void {
  for (const timer of all("[role=timer]")) {
    const start = startedAt.get(timer) ?? Date.now() - Number(timer.dataset.elapsed) * 1000;
    startedAt.set(timer, start);
    const elapsed = Math.floor((Date.now() - start) / 1000);
    const length = Number(timer.dataset.minutes) * 60;
    const isOver = length > 0 && elapsed > length;
    const shown = Math.abs(length - elapsed);
    timer.textContent = `${isOver ? "+" : ""}${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}`;
    timer.classList.toggle("late", isOver);
    one<HTMLProgressElement>("progress", timer.parentNode as ParentNode).value = length > 0 ? elapsed / length : 0;
    // The finish time slips while a step runs over.
    if (isOver && elapsed - Number(timer.dataset.elapsed) === 60) htmx.trigger(document.body, "changed", {});
  }
}

htmx.onLoad(tick);
setInterval(tick, 500);
