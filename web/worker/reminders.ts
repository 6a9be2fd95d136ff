// Shows a push, and does what is chosen on it.
import { add, api, flush, recall, remember } from "../src/offline/outbox";
import { sendWhenOnline } from "./later";

declare const self: ServiceWorkerGlobalScope;

/** It is the Message of internal/identity/notify. */
interface Message {
  tag: string;
  title: string;
  body: string;
  path: string;
  task?: string;
  workspace?: string;
}

/** A server that was killed as it sent a push sends it again, and that must not bring back one that has been dismissed. */
async function show(message: Message): Promise<void> {
  const shown = (await recall<string[]>("shown")) ?? [];
  if (shown.includes(message.tag)) return;
  const actions = message.task ? [{ action: "complete", title: "Done" }, { action: "snooze", title: "Snooze 15 min" }] : [];
  await self.registration.showNotification(message.title, { body: message.body, tag: message.tag, icon: "/static/beryl.png", data: message, actions } as NotificationOptions);
  await remember("shown", [...shown.slice(-99), message.tag]);
}

async function act(action: string, { task, workspace = "", title, path }: Message): Promise<unknown> {
  if (action === "") return self.clients.openWindow(path);
  const key = await add({ workspace, label: `${action === "snooze" ? "Snooze" : "Done"}: ${title}`, work: { path: `${api}/tasks/${task}/${action}`, type: "application/json", body: "{}" } });
  return (await flush(key)) ?? sendWhenOnline();
}

self.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(act(event.action, event.notification.data));
});
