// What depends on which day it is, in the person's zone.
import { all, on } from "./dom";

export const today = (): string => new Date().toLocaleDateString("sv", { timeZone: document.body.dataset.zone });

let drawnOn = today();
setInterval(() => {
  if (drawnOn === today()) return;
  drawnOn = today();
  document.dispatchEvent(new Event("changed"));
}, 10_000);

// A time needs a day, and goes with it.
on<HTMLInputElement>("change", "[data-schedule] input", (changed) => {
  const [day, time] = all<HTMLInputElement>("input", changed.closest("[data-schedule]") as Element);
  if (!day || !time || day.value !== "" || day.validity.badInput) return;
  if (changed === day) time.value = "";
  else if (time.value !== "") day.value = today();
});
