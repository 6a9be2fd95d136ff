// Writes that wait on this device for the network. Each has a key, so the server takes it once however often it is sent.
// The pages and the service worker share this.
import { clear, createStore, del, entries, get, set, type UseStore } from "idb-keyval";
import type { NotesDailyInput, File as StoredFile, TasksCreateInput } from "beryl";
import { nameOf } from "../filename";

export const api = "/app/api/v1";

export interface Waiting {
  workspace: string;
  /** What the person is shown of it, and why the server has refused it, if it has. */
  label: string;
  refusal?: string;
  work: { path: string; type: string; body: string } | Capture;
}

export interface Capture {
  text: string;
  files: File[];
  /** The day whose note it goes to, or null for the inbox. */
  day: string | null;
}

const outbox: UseStore = createStore("beryl-outbox", "waiting");
const notes: UseStore = createStore("beryl-device", "notes");
export const news = new BroadcastChannel("beryl-outbox");

/** Keys sort in the order in which they were made. */
export async function add(waiting: Waiting): Promise<string> {
  const key = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;
  await set(key, waiting, outbox);
  return key;
}

export const list = (): Promise<[string, Waiting][]> => entries<string, Waiting>(outbox);
export const remove = (key: string): Promise<void> => del(key, outbox);
export const remember = (name: string, value: unknown): Promise<void> => set(name, value, notes);
export const recall = <Value>(name: string): Promise<Value | undefined> => get<Value>(name, notes);

export async function forgetAll(): Promise<void> {
  const kept = (await globalThis.caches?.keys()) ?? [];
  await Promise.all([clear(outbox), clear(notes), ...kept.filter((name) => name !== "statics").map((name) => caches.delete(name))]);
}

/** It throws unless the server has decided. */
async function post(path: string, key: string, workspace: string, type: string, body: BodyInit): Promise<Response> {
  const headers = { "X-Aquamarine-Account": workspace, "Idempotency-Key": key, "HX-Request": "true", "Content-Type": type };
  const reply = await fetch(path, { method: "POST", headers, body, signal: AbortSignal.timeout(body instanceof File ? 120_000 : 8000) });
  if (reply.status >= 500 || reply.status === 429) throw new Error(reply.statusText);
  return reply;
}

async function capture(key: string, workspace: string, { text, files, day }: Capture): Promise<Response> {
  const lines = text.trim() === "" ? [] : text.trim().split("\n");
  const title = (lines[0] ?? files[0]?.name ?? "").slice(0, 200).toWellFormed();
  for (const [i, file] of files.entries()) {
    const reply = await post(`${api}/files?${new URLSearchParams({ name: file.name, unique_name: "true" })}`, `${key}.${i}`, workspace, file.type, file);
    if (!reply.ok) return reply;
    lines.push(`![[${((await reply.json()) as StoredFile).name}]]`);
  }
  const send = (path: string, input: TasksCreateInput | NotesDailyInput): Promise<Response> => post(api + path, key, workspace, "application/json", JSON.stringify(input));
  if (day !== null) return send("/daily", { date: day, append: lines.join("\n") });
  return send("/tasks", { title, notes: lines.slice(lines[0] === title ? 1 : 0).join("\n") });
}

/** A file gets its name once, so that each try sends the same. */
export const named = (file: File): File => new File([file], nameOf(file), { type: file.type });

async function refusalIn(reply: Response): Promise<string> {
  const text = await reply.text();
  if (reply.headers.get("Content-Type")?.includes("json")) return JSON.parse(text).message;
  return /<span>([^<]*)/.exec(text)?.[1]?.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code))) ?? "Beryl did not take it.";
}

async function sendAll(wanted?: string): Promise<Response | undefined> {
  let answer: Response | undefined;
  let hasSent = false;
  try {
    for (const [key, waiting] of await list()) {
      if (waiting.refusal !== undefined) continue;
      const { work, workspace } = waiting;
      const reply = await ("path" in work ? post(work.path, key, workspace, work.type, work.body) : capture(key, workspace, work));
      if (reply.status === 401) await forgetAll();
      else if (reply.ok || key === wanted) await remove(key);
      else await set(key, { ...waiting, refusal: await refusalIn(reply) }, outbox);
      if (key === wanted || reply.status === 401) return (answer = reply);
      hasSent = true;
    }
  } catch {
    // The rest waits.
  } finally {
    if (hasSent || !answer) news.postMessage(hasSent);
  }
}

/** Sends what waits, in order, and returns the answer to one of them if it got one. */
export function flush(wanted?: string): Promise<Response | undefined> {
  return navigator.locks ? navigator.locks.request("beryl-outbox", () => sendAll(wanted)) : sendAll(wanted);
}
