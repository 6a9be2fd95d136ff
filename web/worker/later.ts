// Some browsers wake the worker when the network is back, even with the app closed.
import { flush } from "../src/offline/outbox";

declare const self: ServiceWorkerGlobalScope;

export async function sendWhenOnline(): Promise<void> {
  await (self.registration as { sync?: { register(tag: string): Promise<void> } }).sync?.register("outbox").catch(() => {});
}

self.addEventListener("sync", (event) => (event as ExtendableEvent).waitUntil(flush()));
