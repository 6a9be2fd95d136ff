import { workspaceHeader } from "../dom";

export interface Note {
  id: string;
  title: string;
  body: string;
  version: number;
}

export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Calls the REST API with the login's cookie. It throws a Refusal, or another error if the answer is unknown. */
export async function call<Reply>(method: string, path: string, body?: object): Promise<Reply> {
  const isFile = body instanceof File;
  const reply = await fetch(document.body.dataset.api + path, {
    method,
    headers: workspaceHeader,
    body: isFile ? body : JSON.stringify(body),
    signal: isFile ? null : AbortSignal.timeout(60_000),
  });
  const decoded = await reply.json();
  if (reply.ok) return decoded;
  throw reply.status < 500 ? new Refusal(decoded.error, decoded.message) : new Error(decoded.message);
}
