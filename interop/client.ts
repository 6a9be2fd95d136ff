// node client.ts v1|v2 URL REDIRECT
//
// Takes an official client from a bare URL to a tool call, and through a refresh. It prints the
// consent page's address and reads where that led; then prints its revision and waits for its token to expire.
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import * as v2 from "@modelcontextprotocol/client";
import { type OAuthClientProvider, UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [generation, address, redirectUrl] = process.argv.slice(2);
const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

async function ask(line: string): Promise<string> {
  console.log(line);
  return (await input.next()).value;
}

const saved = new Map<string, never>();
const keep = (name: string) => (value: unknown): void => void saved.set(name, value as never);
const recall = (name: string) => (): never => saved.get(name) as never;
const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: `TypeScript ${generation}`, redirect_uris: [redirectUrl], grant_types: ["authorization_code", "refresh_token"] },
  clientInformation: recall("client"),
  saveClientInformation: keep("client"),
  tokens: recall("tokens"),
  saveTokens: keep("tokens"),
  codeVerifier: recall("verifier"),
  saveCodeVerifier: keep("verifier"),
  discoveryState: recall("discovery"),
  saveDiscoveryState: keep("discovery"),
  redirectToAuthorization: keep("consent"),
} satisfies OAuthClientProvider;

async function consent(): Promise<URLSearchParams> {
  return new URL(await ask(String(saved.get("consent")))).searchParams;
}

const implementation = { name: "interop", version: "1" };

async function connectV1(): Promise<[Client, string | undefined]> {
  const open = (): StreamableHTTPClientTransport => new StreamableHTTPClientTransport(new URL(address), { authProvider });
  const [client, first, second] = [new Client(implementation), open(), open()];
  await assert.rejects(new Client(implementation).connect(first), UnauthorizedError);
  await first.finishAuth((await consent()).get("code") ?? "");
  await client.connect(second);
  return [client, second.protocolVersion];
}

async function connectV2(): Promise<[v2.Client, string | undefined]> {
  const open = (): v2.StreamableHTTPClientTransport => new v2.StreamableHTTPClientTransport(new URL(address), { authProvider });
  const create = (): v2.Client => new v2.Client(implementation, { versionNegotiation: { mode: "auto" } });
  const [client, first] = [create(), open()];
  await assert.rejects(create().connect(first), v2.UnauthorizedError);
  await first.finishAuth(await consent());
  await client.connect(open());
  return [client, client.getNegotiatedProtocolVersion()];
}

const [client, revision] = await (generation === "v1" ? connectV1() : connectV2());
await client.listTools(); // the client then holds results to their output schemas
assert.ok(!(await client.callTool({ name: "notes_create", arguments: { title: "before" } })).isError);

const before = JSON.stringify(saved.get("tokens"));
await ask(String(revision));
assert.ok(!(await client.callTool({ name: "notes_create", arguments: { title: "after" } })).isError);
assert.notEqual(JSON.stringify(saved.get("tokens")), before);
await client.close();
process.exit();
