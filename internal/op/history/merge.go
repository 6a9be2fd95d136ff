package history

import (
	"cmp"
	"slices"
	"strings"
)

// Merge returns a text with the edits that two others have each made to it, unless those collide.
// Edits to neighbouring lines do not, nor those in one line that do not touch.
func Merge(base, one, other string) (merged string, clean bool) {
	switch base {
	case one:
		return other, true
	case other:
		return one, true
	}
	// With every last line ended, adding a line is no edit to the one before it.
	end := "\n"
	if strings.Contains(base, "\r\n") {
		end = "\r\n"
	}
	merged, clean = merge(base+end, one+end, other+end, false)
	return strings.TrimSuffix(merged, end), clean
}

func merge(base, one, other string, byWords bool) (string, bool) {
	split := lines
	if byWords {
		split = words
	}
	var merged []Edit
	for _, group := range overlapping(compare(base, one, split), compare(base, other, split), byWords) {
		part := base[group.start:group.end]
		first, second := apply(part, group.start, group.edits[0]), apply(part, group.start, group.edits[1])
		edit := Edit{At: group.start, Old: part, New: first}
		switch {
		case first == second, second == part:
		case first == part:
			edit.New = second
		case byWords:
			return "", false
		case part == "":
			edit.New = joinAdded(first, second)
		default:
			var clean bool
			if edit.New, clean = merge(part, first, second, true); !clean {
				return "", false
			}
		}
		merged = append(merged, edit)
	}
	return apply(base, 0, merged), true
}

// joinAdded is for lines that both sides added in one place. Those that both start with come once.
func joinAdded(first, second string) string {
	shared := 0
	for line := range strings.Lines(first) {
		if !strings.HasPrefix(second[shared:], line) {
			break
		}
		shared += len(line)
	}
	if strings.TrimSpace(first[:shared]) == "" { // a blank line that sets each apart
		shared = 0
	}
	return first + second[shared:]
}

// overlap is a span of a text, and what each side did in it.
type overlap struct {
	start, end int
	edits      [2][]Edit
}

func overlapping(one, other []Edit, orTouching bool) (groups []overlap) {
	var singles []overlap
	for side, edits := range [][]Edit{one, other} {
		for i, edit := range edits {
			single := overlap{start: edit.At, end: edit.end()}
			single.edits[side] = edits[i : i+1 : i+1]
			singles = append(singles, single)
		}
	}
	slices.SortStableFunc(singles, func(a, b overlap) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	for _, next := range singles {
		if len(groups) > 0 {
			last := &groups[len(groups)-1]
			if next.start < last.end || next.start == last.end && (orTouching || last.start == next.end) {
				last.end = max(last.end, next.end)
				last.edits = [2][]Edit{append(last.edits[0], next.edits[0]...), append(last.edits[1], next.edits[1]...)}
				continue
			}
		}
		groups = append(groups, next)
	}
	return groups
}
