// Turns reminders on in this browser.
import type { ChannelAddInput } from "beryl";
import { call } from "./api";
import { on, one } from "./dom";

const redraw = (): boolean => document.dispatchEvent(new Event("changed"));

async function subscribe(key: string): Promise<void> {
  if (!("PushManager" in window) || !navigator.serviceWorker) throw new Error("This browser takes no notifications from this address.");
  if ((await Notification.requestPermission()) !== "granted") throw new Error("Allow notifications for this site in the browser's settings first.");
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be another user's, or for another key
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }).catch(() => null);
  if (!subscription) throw new Error("The browser could not reach its notification service.");
  const { endpoint = "", keys } = subscription.toJSON();
  await call("POST", "/channels", { address: endpoint, p256dh: keys?.p256dh, auth: keys?.auth } satisfies ChannelAddInput);
}

on("submit", "[data-subscribes]", (form, event) => {
  event.preventDefault();
  subscribe(form.dataset.subscribes ?? "").then(redraw, (error) => one("[data-problem]", form).replaceChildren(error.message));
});

// A test is sent within a second, and fails within ten.
on("click", "[data-looks-again]", () => [1500, 4000, 12_000].forEach((delay) => setTimeout(redraw, delay)));
