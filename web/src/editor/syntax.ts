// What Obsidian adds to Markdown, for the editor's parser. internal/rules/markdown has the rules.
import { markdownLanguage } from "@codemirror/lang-markdown";
import { Language } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import type { BlockParser, InlineParser, MarkdownParser } from "@lezer/markdown";

/** Finds something on one line by a sticky pattern. */
function inline(name: string, starts: string, pattern: RegExp): InlineParser {
  return {
    name,
    before: "Link",
    parse(context, next, at) {
      if (!starts.includes(String.fromCharCode(next))) return -1;
      pattern.lastIndex = at - context.offset;
      const found = pattern.exec(context.text)?.[0];
      return found ? context.addElement(context.elt(name, at, at + found.length)) : -1;
    },
  };
}

const marked = { resolve: "Highlight", mark: "HighlightMark" };
const highlight: InlineParser = {
  name: "Highlight",
  after: "Emphasis",
  parse(context, _, at) {
    if (context.char(at) !== 61 || context.slice(at, at + 2) !== "==" || context.slice(at + 2, at + 3) === "=") return -1;
    return context.addDelimiter(marked, at, at + 2, /\S/.test(context.slice(at + 2, at + 3)), at > context.offset && /\S/.test(context.slice(at - 1, at)));
  },
};

const opensMath = (text: string): boolean => /^\$\$(\\(?!.*\$\$).*)?\s*$/.test(text);
const mathBlock: BlockParser = {
  name: "MathBlock",
  parse(context, line) {
    if (!opensMath(line.text.slice(line.pos))) return false;
    const from = context.lineStart + line.pos;
    let [to, isClosed] = [context.lineStart + line.text.length, false];
    while (context.nextLine() && !isClosed) [to, isClosed] = [context.lineStart + line.text.length, line.text.includes("$$")];
    context.addElement(context.elt("MathBlock", from, to));
    return true;
  },
  endLeaf: (_, line) => opensMath(line.text.slice(line.pos)),
};

const parser = (markdownLanguage.parser as MarkdownParser).configure({
  remove: ["Subscript", "Superscript", "Emoji", "TaskList"],
  defineNodes: [
    { name: "Wikilink", style: tags.link },
    { name: "Hashtag" },
    { name: "Checkbox" },
    { name: "Footnote" },
    { name: "BlockID", style: tags.comment },
    { name: "Hidden", style: tags.comment },
    { name: "Math", style: tags.monospace },
    { name: "MathBlock", block: true, style: tags.monospace },
    { name: "Highlight" },
    { name: "HighlightMark", style: tags.processingInstruction },
  ],
  parseBlock: [mathBlock],
  parseInline: [
    inline("Wikilink", "![", /!?\[\[(?!\[)(?:(?!\[\[|\]\]).)+\]\](?!\(http)/y),
    inline("Checkbox", "[", /^\[[^\]\n]\](?=[ \t]|$)/y),
    inline("Footnote", "[^", /\[\^[^[\]\s]+\]|\^\[[^[\]\n]+\]/y),
    inline("Hashtag", "#", /(?<=^|\s)#(?=[\p{L}\p{N}/_-]*[\p{L}/_-])[\p{L}\p{N}\p{M}/_-]+/uy),
    inline("BlockID", "^", /(?<=^|\s)\^[A-Za-z0-9-]+$/my),
    inline("Hidden", "%", /%%[^]*?%%/y),
    inline("Math", "$", /\$\$[^$`\n]+\$\$|\$(?!\s)[^$`\n]+(?<!\s)\$(?!\d)/y),
    highlight,
  ],
});

/** It shares Markdown's data, by which the keys that continue a list know it. */
export const obsidian = new Language(markdownLanguage.data, parser, [], "markdown");

export function frontmatterLength(text: string): number {
  return /^---\n[^]*?\n---$/my.exec(text)?.[0].length ?? 0;
}
