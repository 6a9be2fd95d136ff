import { presentableDiff } from "@codemirror/merge";
import { ChangeSet } from "@codemirror/state";

interface Edit {
  from: number;
  to: number;
  insert: string;
}

/** Whole words, so that two edits of one word give both words and not a blend. */
function edits(before: string, after: string): Edit[] {
  return presentableDiff(before, after, { timeout: 500 }).map((change) => ({
    from: change.fromA,
    to: change.toA,
    insert: after.slice(change.fromB, change.toB),
  }));
}

function lacking(wanted: Edit[], present: Edit[]): Edit[] {
  const known = new Set(present.map((edit) => JSON.stringify(edit)));
  return wanted.filter((edit) => !known.has(JSON.stringify(edit)));
}

/** Returns what to apply to mine so that it gains what theirs has done to base. Whatever either inserted stays. */
export function rebase(base: string, mine: string, theirs: string): ChangeSet {
  const own = edits(base, mine);
  return ChangeSet.of(lacking(edits(base, theirs), own), base.length).map(ChangeSet.of(own, base.length));
}

/** Returns the text that both sides began from: one that was sent with no answer, if the server's shows that it arrived. */
export function commonBase(base: string, sent: string | undefined, stored: string): string {
  return sent !== undefined && lacking(edits(base, sent), edits(base, stored)).length === 0 ? sent : base;
}
