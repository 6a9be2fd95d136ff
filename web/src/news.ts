// What has changed on the server. It goes by an event, because each script is a bundle of its own.
import type { FeedRecord } from "beryl";

/** With no records, anything may have changed. */
type News = FeedRecord[] | undefined;

const name = "beryl:news";

export function announce(records: News): void {
  document.dispatchEvent(new CustomEvent(name, { detail: records }));
}

export function onNews(heed: (records: News) => void): void {
  document.addEventListener(name, (event) => heed((event as CustomEvent<News>).detail ?? undefined));
}
