package noteedit

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"beryl/gen/model"
	"beryl/internal/base/fault"
)

func (d draft) replace(old, text string) (string, error) {
	part := d.text[d.start:d.end]
	if !strings.Contains(part, old) {
		old = d.withOwnNewlines(old)
	}
	at := strings.Index(part, old)
	if at < 0 {
		refusal := fault.New(model.ErrorCodeNoMatch, "old_text is not there, and nothing is like it. Read the note, and copy the text exactly.")
		if start, end := nearest(part, old); end > start {
			refusal = fault.New(model.ErrorCodeNoMatch,
				"old_text is not there. nearest holds what is most like it, from line %d; copy the text exactly.", d.lineAt(d.start+start))
			refusal.Reply.Nearest = new(part[start:end])
		}
		return "", refusal.At("old_text")
	}
	if next := strings.Index(part[at+1:], old); next >= 0 {
		where := fmt.Sprintf("line %d and then on line %d", d.lineAt(d.start+at), d.lineAt(d.start+at+1+next))
		return "", fault.New(model.ErrorCodeNoMatch, "old_text occurs %d times, first on %s. Add the text around it, or a heading, so that it occurs once.",
			max(2, strings.Count(part, old)), where).At("old_text")
	}
	return d.text[:d.start+at] + text + d.text[d.start+at+len(old):], nil
}

func (d draft) lineAt(offset int) int { return 1 + strings.Count(d.text[:offset], "\n") }

// nearest returns the lines in which the most runs of three bytes are also in what was sought.
func nearest(text, sought string) (start, end int) {
	const longest, margin = 2000, 200
	sought = sought[:min(len(sought), longest)]
	wanted := map[trigram]int{}
	for i := range len(sought) - 2 {
		wanted[trigramAt(sought, i)]++
	}
	// A window slides along, and a run counts only as often as it was sought.
	window, held := len(sought)-2, map[trigram]int{}
	score, best, bestEnd := 0, 0, 0
	for i := range len(text) - 2 {
		if i >= window && window > 0 {
			if leaving := trigramAt(text, i-window); wanted[leaving] > 0 {
				if held[leaving]--; held[leaving] < wanted[leaving] {
					score--
				}
			}
		}
		if entering := trigramAt(text, i); wanted[entering] > 0 {
			if held[entering]++; held[entering] <= wanted[entering] {
				score++
			}
		}
		if score > best {
			best, bestEnd = score, i+len(trigram{})
		}
	}
	if best == 0 || best*5 < window {
		return 0, 0
	}
	for start = max(0, bestEnd-len(sought)); wanted[trigramAt(text, start)] == 0 || text[start] == '\n' && start+len(trigram{}) < bestEnd; {
		start++
	}
	return widen(text, start, bestEnd, margin)
}

type trigram [3]byte

// trigramAt ignores the case of ASCII letters.
func trigramAt(text string, at int) trigram {
	const lower = 0x20
	return trigram{text[at] | lower, text[at+1] | lower, text[at+2] | lower}
}

// widen takes a span out to whole lines, or in long lines by a margin to whole characters.
func widen(text string, start, end, margin int) (int, int) {
	inCharacter := func(at int) bool { return !utf8.RuneStart(text[at]) }
	for limit := start - margin; start > 0 && text[start-1] != '\n' && (start > limit || inCharacter(start)); {
		start--
	}
	for limit := end + margin; end < len(text) && text[end-1] != '\n' && text[end] != '\n' && (end < limit || inCharacter(end)); {
		end++
	}
	return start, end
}
