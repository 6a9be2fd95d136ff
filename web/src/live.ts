// Follows the change feed while the page is in sight, and passes on what it tells. The server holds each request until there is news.
import type { Feed, FeedInput, FeedRecord } from "beryl";
import { call, query, Refusal } from "./api";
import { announce } from "./news";

let cursor = document.body.dataset.cursor ?? "";
let following: AbortController | undefined;

/** Returns nothing if it cannot say what has changed. */
async function next(signal: AbortSignal): Promise<FeedRecord[] | undefined> {
  const ask = (input: FeedInput): Promise<Feed> => call("GET", `/feed?${query(input)}`, undefined, signal);
  const feed = cursor ? await ask({ cursor, wait: 45 }) : undefined;
  const isWhole = feed && !feed.more && !feed.reset;
  cursor = isWhole ? feed.cursor : (await ask({ from_now: true })).cursor;
  return isWhole ? feed.records : undefined;
}

async function follow(signal: AbortSignal): Promise<void> {
  const [breath, longestPause] = [200, 10_000];
  for (let pause = breath; !signal.aborted; await new Promise((resolve) => setTimeout(resolve, pause))) {
    try {
      const records = await next(signal);
      if (records?.length !== 0) announce(records);
      pause = breath;
    } catch (error) {
      if (error instanceof Refusal && error.code === "invalid_argument") cursor = "";
      if (error instanceof Refusal && pause === breath) announce(undefined); // so that an editor finds out too
      pause = Math.min(2 * pause, longestPause);
    }
  }
}

/** A browser has only a few connections for all its tabs. */
function followIfSeen(): void {
  following?.abort();
  following = new AbortController();
  if (!document.hidden) void follow(following.signal);
}

if (document.querySelector(".page")) {
  followIfSeen();
  document.addEventListener("visibilitychange", followIfSeen);
  addEventListener("online", followIfSeen);
  addEventListener("pagehide", () => following?.abort());
  addEventListener("pageshow", ({ persisted }) => persisted && followIfSeen());
}
