package history

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Edit replaces Old, found At a byte offset in the earlier text, with New.
type Edit struct {
	At  int    `json:"at"`
	Old string `json:"old,omitzero"`
	New string `json:"new,omitzero"`
	// These are for readers: the line in the earlier text, and a little of it on each side.
	Line int    `json:"line,omitzero"`
	Lead string `json:"lead,omitzero"`
	Tail string `json:"tail,omitzero"`
}

func (e Edit) end() int { return e.At + len(e.Old) }

// delta compares by lines and then narrows each edit, so that one word in a long line costs one word.
func delta(before, after string) []Edit {
	if before == "" {
		return []Edit{{New: after, Line: 1}}
	}
	var edits []Edit
	line, counted := 1, 0
	for _, whole := range compare(before, after, lines) {
		for _, edit := range narrow(whole) {
			line, counted = line+strings.Count(before[counted:edit.At], "\n"), edit.At
			edit.Line = line
			edit.Lead, edit.Tail = surroundings(before[whole.At:edit.At], before[edit.end():whole.end()])
			edits = append(edits, edit)
		}
	}
	return edits
}

func narrow(edit Edit) []Edit {
	const long, few = 4096, 20
	edit = trim(edit)
	if min(len(edit.Old), len(edit.New)) < long {
		return []Edit{edit}
	}
	parts := compare(edit.Old, edit.New, words)
	if len(parts) > few { // a rewrite, which reads better whole
		return []Edit{edit}
	}
	for i := range parts {
		parts[i].At += edit.At
	}
	return parts
}

func trim(edit Edit) Edit {
	for edit.Old != "" && edit.New != "" {
		old, size := utf8.DecodeRuneInString(edit.Old)
		if replacement, _ := utf8.DecodeRuneInString(edit.New); old != replacement {
			break
		}
		edit.At, edit.Old, edit.New = edit.At+size, edit.Old[size:], edit.New[size:]
	}
	for edit.Old != "" && edit.New != "" {
		old, size := utf8.DecodeLastRuneInString(edit.Old)
		if replacement, _ := utf8.DecodeLastRuneInString(edit.New); old != replacement {
			break
		}
		edit.Old, edit.New = edit.Old[:len(edit.Old)-size], edit.New[:len(edit.New)-size]
	}
	return edit
}

// surroundings keeps the end of one text and the start of the next, within a line.
func surroundings(lead, tail string) (string, string) {
	const most = 80
	lead = lead[strings.LastIndexByte(lead, '\n')+1:]
	if len(lead) > most {
		lead = "…" + strings.ToValidUTF8(lead[len(lead)-most:], "")
	}
	if end := strings.IndexByte(tail, '\n'); end >= 0 {
		tail = tail[:end+1]
	}
	if len(tail) > most {
		tail = strings.ToValidUTF8(tail[:most], "") + "…"
	}
	return lead, tail
}

// compare returns the edits between two texts, in whole pieces.
func compare(before, after string, split func(string) []string) (edits []Edit) {
	old, fresh := split(before), split(after)
	oldAt, freshAt := offsets(old), offsets(fresh)
	for _, found := range differences(nil, old, fresh, 0, 0) {
		at := oldAt[found.Start]
		edits = append(edits, Edit{At: at, Old: before[at:oldAt[found.End]], New: after[freshAt[found.ReplStart]:freshAt[found.ReplEnd]]})
	}
	return edits
}

// differences adds those between two spans, which start at some offsets. The library works inwards
// from both ends and gives up on the middle after some fifty differences. So what is left is cut in two
// at a piece that both spans have, and searched again.
func differences(all []lcs.Diff, old, fresh []string, oldAt, freshAt int) []lcs.Diff {
	const searchedInFull = 50
	for _, found := range lcs.DiffLines(old, fresh) {
		left, right := old[found.Start:found.End], fresh[found.ReplStart:found.ReplEnd]
		leftAt, rightAt := oldAt+found.Start, freshAt+found.ReplStart
		if min(len(left), len(right)) > 0 && len(left)+len(right) > searchedInFull {
			if i, j, shared := anchor(left, right); shared {
				all = differences(differences(all, left[:i], right[:j], leftAt, rightAt), left[i+1:], right[j+1:], leftAt+i+1, rightAt+j+1)
				continue
			}
		}
		all = append(all, lcs.Diff{Start: leftAt, End: leftAt + len(left), ReplStart: rightAt, ReplEnd: rightAt + len(right)})
	}
	return all
}

// anchor picks the middle one of the rarest pieces that two spans share.
func anchor(old, fresh []string) (i, j int, shared bool) {
	places := map[string][]int{}
	for at, piece := range fresh {
		places[piece] = append(places[piece], at)
	}
	var rarest [][2]int
	fewest, seen := len(fresh), map[string]int{}
	for at, piece := range old {
		if others := places[piece]; len(others) > 0 && len(others) <= fewest {
			if len(others) < fewest {
				fewest, rarest = len(others), nil
			}
			rarest = append(rarest, [2]int{at, others[min(seen[piece], len(others)-1)]})
			seen[piece]++
		}
	}
	if rarest == nil {
		return 0, 0, false
	}
	return rarest[len(rarest)/2][0], rarest[len(rarest)/2][1], true
}

func offsets(pieces []string) []int {
	starts := make([]int, len(pieces)+1)
	for i, piece := range pieces {
		starts[i+1] = starts[i] + len(piece)
	}
	return starts
}

func lines(text string) []string {
	return slices.AppendSeq(make([]string, 0, strings.Count(text, "\n")+1), strings.Lines(text))
}

// words cuts a text into runs of letters and digits, and single other characters.
func words(text string) (pieces []string) {
	for text != "" {
		length := strings.IndexFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
		if length < 0 {
			length = len(text)
		} else if length == 0 {
			_, length = utf8.DecodeRuneInString(text)
		}
		pieces, text = append(pieces, text[:length]), text[length:]
	}
	return pieces
}

// apply makes edits in a part of the earlier text that starts at an offset.
func apply(part string, offset int, edits []Edit) string {
	var edited strings.Builder
	copied := 0
	for _, edit := range edits {
		edited.WriteString(part[copied : edit.At-offset])
		edited.WriteString(edit.New)
		copied = edit.end() - offset
	}
	edited.WriteString(part[copied:])
	return edited.String()
}

// unapply returns the text from which some edits made this one.
func unapply(text string, edits []Edit) string {
	reverse, shift := make([]Edit, len(edits)), 0
	for i, edit := range edits {
		reverse[i] = Edit{At: edit.At + shift, Old: edit.New, New: edit.Old}
		shift += len(edit.New) - len(edit.Old)
	}
	return apply(text, 0, reverse)
}

// Edits returns those that turn one text into another, in whole lines.
func Edits(before, after string) []Edit { return compare(before, after, lines) }

// Apply makes edits in the text that they were found in.
func Apply(text string, edits []Edit) string { return apply(text, 0, edits) }

// BuildsOn reports whether a text has most of the words that a later text added to an earlier one.
// Only somebody who has read the later one would write those.
func BuildsOn(text, earlier, later string) bool {
	inText := addedWords(earlier, text)
	kept, all := 0, 0
	for word, count := range addedWords(earlier, later) {
		kept, all = kept+min(count, inText[word]), all+count
	}
	return 2*kept > all
}

func addedWords(before, after string) map[string]int {
	added := map[string]int{}
	for _, changed := range Edits(before, after) {
		for _, edit := range compare(changed.Old, changed.New, words) {
			for _, word := range words(edit.New) {
				if strings.TrimSpace(word) != "" {
					added[word]++
				}
			}
		}
	}
	return added
}
