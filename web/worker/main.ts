// The service worker keeps pages for when there is no network, holds some writes until there is, and shows reminders.
import { add, api, flush, forgetAll, recall, remember } from "../src/offline/outbox";
import { sendWhenOnline } from "./later";
import "./reminders";

declare const self: ServiceWorkerGlobalScope;
/** The server puts the addresses of this release's files before the script. */
declare const statics: string[];

const keptPage = /^\/(|capture|tasks|notes|(notes|tasks)\/[0-9a-f-]{36})$/;
/** Parts that a page asks for by itself, and can do without. */
const dispensable = /^\/tasks\/quick$|\/backlinks$/;
const heldWrite = new RegExp(`^/do/tasks_(quick_add|complete|reopen)$|^${api}/notes/[^/]+/tick$`);
const [mostPages, patience] = [100, 4000];
/** It rises when all is forgotten, so that an answer which was on its way is not kept. */
let era = 0;

async function forget(): Promise<void> {
  era++;
  await forgetAll();
  for (const shown of await self.registration.getNotifications()) shown.close();
}

/** Forgets all that it keeps once the server says that somebody else, or nobody, is signed in. */
async function heed(reply: Response): Promise<void> {
  const user = reply.status === 401 ? "nobody" : reply.headers.get("Beryl-User");
  const known = await recall<string>("user");
  if (user === null || user === known) return;
  if (known !== undefined) await forget();
  await remember("user", user);
}

async function keep(address: string, reply: Response): Promise<void> {
  const [began, pages] = [era, await caches.open("pages")];
  if (reply.status === 404) await pages.delete(address);
  if (reply.status !== 200 || reply.redirected) return;
  const headers = new Headers(reply.headers);
  headers.set("Server-Timing", "kept");
  headers.delete("Vary");
  const body = await reply.blob();
  if (began === era) await pages.put(address, new Response(body, { headers }));
  const older = (await pages.keys()).filter(({ url }) => !["/", "/capture"].includes(url.slice(location.origin.length)));
  await Promise.all(older.slice(0, -mostPages).map((each) => pages.delete(each)));
}

async function fetchAndKeep(request: Request, event: ExtendableEvent): Promise<Response> {
  const [began, reply] = [era, await fetch(request)];
  if (began !== era) return reply;
  await heed(reply);
  event.waitUntil(keep(request.url, reply.clone()));
  return reply;
}

let renewedAt = 0;

/** Has Today and Capture at hand, whichever page the app is open at. */
async function renew(event: ExtendableEvent): Promise<void> {
  if (Date.now() - renewedAt < 60_000) return;
  renewedAt = Date.now();
  await Promise.allSettled(["/", "/capture"].map((path) => fetchAndKeep(new Request(path, { headers: { "HX-Request": "true" } }), event)));
}

/** The network comes first. A kept page stands in if that fails or is slow. */
async function page(event: FetchEvent): Promise<Response> {
  const fresh = fetchAndKeep(event.request, event);
  event.waitUntil(fresh.then(() => renew(event), () => {}));
  const kept = await caches.match(event.request.url, { cacheName: "pages" });
  if (!kept) return fresh;
  const reply = await Promise.race([fresh.catch(() => kept), new Promise<Response>((resolve) => setTimeout(resolve, patience, kept))]);
  return reply.status >= 500 ? kept : reply;
}

async function file(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName: "statics" })) ?? fetch(request);
}

/** A write is stored before it is sent, so it is neither lost nor doubled if its answer is. */
async function write(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname;
  let body = await request.text();
  const form = new URLSearchParams(body);
  const label = path.startsWith(api) ? `a tick for ${JSON.parse(body).text}` : (form.get("line") ?? form.get("_label") ?? "a tick");
  if (form.has("line") && !path.startsWith(api)) body += `&typed_at=${new Date().toISOString()}`;
  const key = await add({ workspace: request.headers.get("X-Aquamarine-Account") ?? "", label, work: { path, type: request.headers.get("Content-Type") ?? "", body } });
  const reply = await flush(key);
  if (reply) return reply;
  await sendWhenOnline();
  return new Response(path.startsWith(api) ? "{}" : "", { status: 202, headers: { "HX-Trigger": "changed" } });
}

/** What is shared is only put into the form, since any site can send a person here. */
async function share(request: Request): Promise<Response> {
  const form = await request.formData();
  const texts = new Set(["title", "text", "url"].map((name) => String(form.get(name) ?? "").trim()));
  const files = form.getAll("files").filter((each): each is File => each instanceof File && each.size > 0);
  await remember("shared", { text: [...texts].filter(Boolean).join("\n"), files });
  return Response.redirect("/capture", 303);
}

async function passOn(request: Request): Promise<Response> {
  const [began, reply] = [era, await fetch(request)];
  if (began === era) await heed(reply);
  return reply;
}

function answer(event: FetchEvent): Promise<Response> | undefined {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method === "POST") {
    if (pathname === "/capture") return share(request);
    if (request.headers.has("Idempotency-Key")) return; // a page is sending what waits
    // Another site's form can send no header.
    if (heldWrite.test(pathname) && request.headers.has("X-Aquamarine-Account")) return write(request);
    return pathname === "/logout" ? fetch(request).finally(forget) : undefined;
  }
  if (pathname.startsWith("/static/")) return file(request);
  if (dispensable.test(pathname)) return fetch(request).catch(() => new Response(null, { status: 204 }));
  if (keptPage.test(pathname) || request.destination === "image") return page(event);
  if (request.mode === "navigate" && !/^\/(p|app|api|oauth|calendar)\//.test(pathname)) return passOn(request);
}

self.addEventListener("fetch", (event) => {
  const reply = answer(event);
  const offline = async (): Promise<Response> => (event.request.mode === "navigate" && (await caches.match("/offline"))) || Response.error();
  if (reply) event.respondWith(reply.catch(offline));
});

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open("statics").then((cache) => cache.addAll([...statics, "/offline"])).then(() => self.skipWaiting()));
});

// Kept pages name the files of their own release, so both go.
self.addEventListener("activate", (event) => {
  const tidy = async (): Promise<void> => {
    const cache = await caches.open("statics");
    for (const each of await cache.keys()) if (![...statics, "/offline"].includes(each.url.slice(location.origin.length))) await cache.delete(each);
    await caches.delete("pages");
    await renew(event);
    await self.clients.claim();
  };
  event.waitUntil(tidy());
});
