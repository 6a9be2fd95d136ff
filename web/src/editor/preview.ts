// Live preview: a line's markup shows only where the cursor is.
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension, Range } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate, type WidgetType } from "@codemirror/view";
import { leave } from "../unsaved";
import { frontmatterEnd } from "./blocks";
import { type Span, touches } from "./reveal";
import { addressOf, Bullet, Checkbox, Part } from "./widgets";

type Node = ReturnType<typeof syntaxTree>["topNode"];

const isOutside = (address: string): boolean => /^([a-z][a-z0-9+.-]*:|\/\/)/i.test(address);

class Preview {
  readonly ranges: Range<Decoration>[] = [];
  private definitions?: Map<string, Node | null>;

  constructor(
    private readonly state: EditorState,
    private readonly seen: Span,
  ) {}

  private textOf({ from, to }: Span): string {
    return this.state.sliceDoc(from, to);
  }

  private isIdle(span: Span): boolean {
    return !touches(this.state, span);
  }

  /** A plugin may replace no line break. */
  private replace(from: number, to: number, widget?: WidgetType): void {
    if (from < to && to <= this.state.doc.lineAt(from).to) this.ranges.push(Decoration.replace({ widget }).range(from, to));
  }

  private mark(from: number, to: number, className: string, attributes?: Record<string, string>): void {
    if (from < to) this.ranges.push(Decoration.mark({ class: className, attributes }).range(from, to));
  }

  markLines({ from, to }: Span, className: string): void {
    const { doc } = this.state;
    for (let at = Math.max(from, this.seen.from); at <= Math.min(to, this.seen.to); at = doc.lineAt(at).to + 1) {
      this.ranges.push(Decoration.line({ class: className }).range(doc.lineAt(at).from));
    }
  }

  /** Shows only the label of a link, which a click then follows. */
  private link(whole: Span, from: number, to: number, address: string): void {
    if (!this.isIdle(whole) || from >= to) return this.mark(whole.from, whole.to, "md-link");
    this.replace(whole.from, from);
    this.mark(from, to, "md-link", { "data-leads": address });
    this.replace(to, whole.to);
  }

  private embed(node: Span): void {
    if (this.isIdle(node)) this.replace(node.from, node.to, new Part(this.textOf(node), false));
  }

  private wikilink(node: Node): void {
    const text = this.textOf(node);
    if (text.startsWith("!")) return this.embed(node);
    const name = /^\[\[(.*?)(\\?\||\]\]$)/.exec(text)?.[1] ?? "";
    this.link(node, node.from + Math.max("[[".length, text.indexOf("|") + 1), node.to - "]]".length, addressOf(name.replaceAll("%", "%25")));
  }

  /** Finds the address in `[label]: address`. */
  private definitionOf(label: Span): Node | null | undefined {
    const keyOf = (span: Span | null): string => (span ? this.textOf(span).toLowerCase() : "");
    this.definitions ??= new Map(syntaxTree(this.state).topNode.getChildren("LinkReference").reverse().map((each) => [keyOf(each.getChild("LinkLabel")), each.getChild("URL")]));
    return this.definitions.get(keyOf(label));
  }

  /** Has the server draw an element that ends on the line where it starts. */
  private element(opener: Node): void {
    const name = /^<([a-z0-9]+)/i.exec(this.textOf(opener))?.[1]?.toLowerCase();
    const last = name === "img" ? opener : opener.parent?.getChildren("HTMLTag").find((tag) => tag.from > opener.from && this.textOf(tag).toLowerCase() === `</${name}>`);
    if (name && last) this.embed({ from: opener.from, to: last.to });
  }

  private markdownLink(node: Node): void {
    const [opener, closer] = node.getChildren("LinkMark");
    if (!opener || !closer) return;
    const url = node.getChild("URL") ?? this.definitionOf(node.getChild("LinkLabel") ?? node);
    if (!url) return;
    const address = this.textOf(url).replace(/^<|>$/g, "");
    this.link(node, opener.to, closer.from, isOutside(address) ? address : addressOf(address));
  }

  private listMark(node: Node): void {
    this.markLines(node, "md-item");
    const box = node.nextSibling?.firstChild;
    const isBullet = node.parent?.parent?.name === "BulletList";
    if (box?.name === "Checkbox" && box.from === node.nextSibling?.from) {
      const mark = this.textOf(box).slice(1, -1);
      if (this.isIdle({ from: node.from, to: box.to })) this.replace(isBullet ? node.from : box.from, box.to, new Checkbox(mark));
      if (/[x-]/i.test(mark)) this.mark(box.to + 1, this.state.doc.lineAt(box.to).to, "md-done");
    } else if (isBullet && this.isIdle(node)) {
      this.replace(node.from, node.to, new Bullet("•"));
    }
  }

  /** Hides a mark along with the space after it, unless the cursor is in its line. */
  private lineMark({ from, to }: Span): void {
    if (this.isIdle(this.state.doc.lineAt(from))) this.replace(from, to + Number(this.state.sliceDoc(to, to + 1) === " "));
  }

  visit(node: Node): void {
    const { from, to } = node;
    const parent = node.parent ?? node;
    switch (node.name) {
      case "HeaderMark":
      case "QuoteMark":
        return this.lineMark(node);
      case "EmphasisMark":
      case "StrikethroughMark":
      case "HighlightMark":
      case "CodeMark":
      case "CodeInfo":
        return void (this.isIdle(parent) && this.replace(from, to));
      case "Escape":
        return void (this.isIdle(node) && this.replace(from, from + 1));
      case "HorizontalRule":
        if (this.isIdle(node)) this.markLines(node, "md-rule");
        return this.lineMark(node);
      case "Footnote":
        if (!this.isIdle(node)) return;
        this.replace(from, from + "[^".length);
        this.mark(from + "[^".length, to - 1, "md-footnote");
        return this.replace(to - 1, to);
      case "Highlight":
        return this.mark(from, to, "md-highlight");
      case "InlineCode":
        return this.mark(from, to, "md-span");
      case "Hashtag":
        return this.mark(from, to, "md-tag", this.isIdle(node) ? { "data-leads": `/notes?tag=${encodeURIComponent(this.textOf(node).slice(1))}` } : undefined);
      case "Blockquote":
        return this.markLines(node, "md-quote");
      case "FencedCode":
      case "Table":
        return this.markLines(node, "md-block");
      case "ListMark":
        return this.listMark(node);
      case "Wikilink":
        return this.wikilink(node);
      case "Link":
        return this.markdownLink(node);
      case "URL":
        return void (!["Link", "Image"].includes(parent.name) && isOutside(this.textOf(node)) && this.link(node, from, to, this.textOf(node)));
      case "HTMLTag":
        return this.element(node);
      case "Image":
      case "Math":
        return this.embed(node);
    }
  }
}

function decorate({ state, viewport }: EditorView): DecorationSet {
  const [preview, start] = [new Preview(state, viewport), frontmatterEnd(state)];
  if (start > 0) preview.markLines({ from: 0, to: start }, "md-frontmatter"); // to Markdown's own rules it would be a heading
  syntaxTree(state).iterate({ ...viewport, enter: ({ node }) => void (node.from >= start && preview.visit(node)) });
  return Decoration.set(preview.ranges, true);
}

function followLink(event: MouseEvent): boolean {
  const address = (event.target as HTMLElement).closest<HTMLElement>("[data-leads]")?.dataset.leads;
  if (!address || event.button !== 0 || !/^(\/(?!\/)|https?:|mailto:|tel:)/i.test(address)) return false;
  if (isOutside(address) || event.ctrlKey || event.metaKey) open(address, "_blank", "noopener,noreferrer");
  else void leave(address);
  return true;
}

export const preview: Extension = ViewPlugin.define(
  (view) => ({
    marks: decorate(view),
    update(update: ViewUpdate): void {
      if (update.docChanged || update.viewportChanged || update.selectionSet || syntaxTree(update.state) !== syntaxTree(update.startState)) this.marks = decorate(update.view);
    },
  }),
  { decorations: (plugin) => plugin.marks, eventHandlers: { mousedown: followLink } },
);
