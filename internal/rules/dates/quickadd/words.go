package quickadd

import (
	"slices"
	"strings"

	"beryl/gen/model"
	"beryl/internal/rules/dates/phrase"
)

// word is what stands between spaces in a line.
type word struct {
	text  string
	start int
	// field is the argument that it has given, or "" if it is the title's.
	field     string
	isLiteral bool
}

type words []*word

// split marks as literal the last place at which each of some stretches stands.
func split(line string, literal []string) (all words) {
	at := 0
	for text := range strings.FieldsSeq(line) {
		at += strings.Index(line[at:], text)
		all, at = append(all, &word{text: text, start: at}), at+len(text)
	}
	for _, stretch := range literal {
		size, wanted := len(strings.Fields(stretch)), strings.Join(strings.Fields(stretch), " ")
		for first := len(all) - size; first >= 0; first-- {
			if found := all[first : first+size]; size > 0 && !found.hasLiteral() && found.String() == wanted {
				for _, each := range found {
					each.isLiteral = true
				}
				break
			}
		}
	}
	return all
}

func (w words) String() string {
	texts := make([]string, len(w))
	for i, each := range w {
		texts[i] = each.text
	}
	return strings.Join(texts, " ")
}

func (w words) hasLiteral() bool {
	return slices.ContainsFunc(w, func(each *word) bool { return each.isLiteral })
}

func (w words) title() words {
	return slices.DeleteFunc(slices.Clone(w), func(each *word) bool { return each.field != "" })
}

// free are those that may yet be taken.
func (w words) free() words {
	return slices.DeleteFunc(w.title(), func(each *word) bool { return each.isLiteral })
}

// mark gives each word the field of its part in the phrase that they make together.
func (w words) mark(parts []phrase.Part) {
	at := 0
	for _, each := range w {
		for parts[0].End <= at {
			parts = parts[1:]
		}
		each.field, at = string(parts[0].Field), at+len(each.text)+len(" ")
	}
}

// stretches cuts a line where the field changes. Each tag is a stretch of its own.
func (w words) stretches(line string) []model.Stretch {
	all, done := []model.Stretch{}, 0
	for i := 0; i < len(w); i++ {
		first := w[i]
		if first.field == "" {
			continue
		}
		for i+1 < len(w) && w[i+1].field == first.field && first.field != "tags" {
			i++
		}
		if first.start > done {
			all = append(all, model.Stretch{Text: line[done:first.start]})
		}
		done = w[i].start + len(w[i].text)
		all = append(all, model.Stretch{Text: line[first.start:done], Field: &first.field})
	}
	if done < len(line) {
		all = append(all, model.Stretch{Text: line[done:]})
	}
	return all
}
