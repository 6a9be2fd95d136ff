/** Handles an event on any element that matches a selector, now or later. */
export function on<Target extends HTMLElement = HTMLElement, Kind extends Event = Event>(
  type: string,
  selector: string,
  handle: (target: Target, event: Kind) => void,
): void {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element ? event.target.closest<Target>(selector) : null;
    if (target) handle(target, event as Kind);
  });
}

export function all<Found extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): Found[] {
  return [...within.querySelectorAll<Found>(selector)];
}

/** Finds an element that the page is known to have. */
export function one<Found extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function warn(...message: (Node | string)[]): void {
  one("[data-toasts]").replaceChildren(create("div", { className: "toast failed", role: "alert" }, ...message));
}

/** Names the page's own workspace, whichever another tab has switched to. */
export const workspaceHeader: Record<string, string> = { "X-Aquamarine-Account": document.body.dataset.workspace ?? "" };
