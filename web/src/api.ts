import type { ErrorCode } from "beryl";
import { workspaceHeader } from "./dom";

export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** Spells an operation's arguments as a query. */
export function query<Input extends object>(input: Input): URLSearchParams {
  return new URLSearchParams(Object.entries(input).map(([name, value]) => [name, String(value)]));
}

export const unreachable = "Beryl cannot be reached.";

/** Calls the REST API with the login's cookie. It throws a Refusal, or another error if the answer is unknown. Either is in words for a person. */
export async function call<Reply>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Reply> {
  const isFile = body instanceof File;
  const sent = isFile ? body : JSON.stringify(body);
  const fail = (): never => {
    throw new Error(unreachable);
  };
  const reply = await fetch(document.body.dataset.api + path, {
    method,
    headers: workspaceHeader,
    body: sent,
    keepalive: typeof sent === "string" && sent.length < 10_000, // browsers let only small requests outlive their page
    signal: isFile ? null : AbortSignal.any([AbortSignal.timeout(60_000), ...(signal ? [signal] : [])]),
  }).catch(fail);
  const decoded = await reply.json().catch(fail); // a proxy answers in HTML
  if (reply.ok) return decoded;
  throw reply.status < 500 ? new Refusal(decoded.error, decoded.message) : new Error(decoded.message);
}
