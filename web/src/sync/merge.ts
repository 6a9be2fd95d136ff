import { presentableDiff } from "@codemirror/merge";
import { ChangeSet, type ChangeSpec } from "@codemirror/state";

/** A stretch of one text, and what stands for it in another, from a place there. */
interface Edit {
  from: number;
  to: number;
  insert: string;
  at: number;
}

// Scripts without spaces are left out, since a run of those may be a whole sentence.
const inWord = /[\d\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u;

/** Edits take in the words that they join, so that two of one word give both words, and never one that nobody wrote. */
function edits(before: string, after: string): Edit[] {
  const found: Edit[] = [];
  const joins = (text: string, at: number): boolean => inWord.test(text.charAt(at - 1)) && inWord.test(text.charAt(at));
  const changes = presentableDiff(before, after, { timeout: 500 });
  for (let [i, { fromA, toA, fromB, toB }] of changes.entries()) {
    const last = found.at(-1);
    while (fromA > (last?.to ?? 0) && (joins(before, fromA) || joins(after, fromB))) [fromA, fromB] = [fromA - 1, fromB - 1];
    while (toA < (changes[i + 1]?.fromA ?? before.length) && (joins(before, toA) || joins(after, toB))) [toA, toB] = [toA + 1, toB + 1];
    found.push({ from: fromA, to: toA, insert: after.slice(fromB, toB), at: fromB });
  }
  return found;
}

export interface Merge {
  /** What to apply to mine. Whatever either side inserted stays. */
  changes: ChangeSet;
  /** Where in mine both sides changed the same words, if they did. */
  clash?: number;
}

/** Gives mine what theirs has done to base. */
export function rebase(base: string, mine: string, theirs: string): Merge {
  const own = edits(base, mine);
  const keyOf = (edit: Edit): string => `${edit.from} ${edit.to} ${edit.insert}`;
  const made = new Set(own.map(keyOf));
  const others = edits(base, theirs).filter((edit) => !made.has(keyOf(edit)));
  const typed = ChangeSet.of(own, base.length);

  // Lines that the other side adds just where mine has typed stay lines of their own.
  const above: ChangeSpec[] = [];
  const rest = others.flatMap((other) => {
    const met = own.find((edit) => edit.from === other.from);
    if (!met || other.to > other.from || (other.from > 0 && base[other.from - 1] !== "\n")) return [other];
    if (met.to === met.from && (base[met.to] ?? "\n") === "\n") return [{ ...other, insert: met.insert.endsWith("\n") ? other.insert : `\n${other.insert}` }];
    if (!other.insert.endsWith("\n")) return [other];
    above.push({ from: typed.mapPos(other.from, -1), insert: other.insert });
    return [];
  });
  return {
    changes: ChangeSet.of([...above, ChangeSet.of(rest, base.length).map(typed)], mine.length),
    clash: own.find((edit) => others.some((other) => other.from < edit.to && edit.from < other.to))?.at,
  };
}

/** A text has arrived if the stored one still has all that it added, and has not got back what it removed. */
function hasArrived(base: string, sent: string, stored: string): boolean {
  const since = edits(sent, stored);
  return edits(base, sent).every(({ from, to, insert, at }) =>
    insert
      ? !since.some((later) => later.from < later.to && later.from < at + insert.length && at < later.to && !later.insert.includes(insert))
      : !since.some((later) => later.from <= at + 1 && at - 1 <= later.to && later.insert.includes(base.slice(from, to).trim())),
  );
}

/** Returns the text that both sides began from. Of those that were sent from base with no answer, one may have arrived. */
export function commonBase(base: string, unanswered: string[], stored: string): string {
  if (stored === base || unanswered.includes(stored)) return stored;
  return unanswered.findLast((sent) => hasArrived(base, sent, stored)) ?? base;
}
