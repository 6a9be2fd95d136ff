package markdown

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/textfold"
)

var (
	numbered  = regexp.MustCompile(`^(.*?) *\[(\d{1,6})\]$`)
	marked    = regexp.MustCompile(`^(#{1,6}) +(.*)$`)
	separator = regexp.MustCompile(` *(?:>|::|\b#) *`)
)

// FindSection returns the one section that a name picks out: "Later", "### Later", "Plan > Later", or for
// the second of that name "Later [2]". field is the argument that holds the name.
func FindSection(sections []Section, field, name string) (Section, error) {
	name = strings.TrimSpace(name)
	found := matching(sections, name)
	if parts := numbered.FindStringSubmatch(name); parts != nil && len(found) == 0 {
		all := matching(sections, parts[1])
		if nth, _ := strconv.Atoi(parts[2]); nth >= 1 && nth <= len(all) {
			return all[nth-1], nil
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	refusal := fault.New(model.ErrorCodeNoMatch,
		"%s %s is none of the note's headings, which are in outline. To add it, append it with notes_edit.", field, fault.Excerpt(name))
	if len(sections) == 0 {
		refusal = fault.New(model.ErrorCodeNoMatch, "%s cannot be found, because the note has no headings. Leave it out.", field)
	} else if len(found) > 1 {
		refusal = fault.New(model.ErrorCodeNoMatch, `%s %s matches %d headings. Name the one above it too, as "Plan > Later", or count them, as %q.`,
			field, fault.Excerpt(name), len(found), fault.Shorten(name)+" [2]")
	}
	refusal.Reply.Outline = Outline(sections, 0)
	return Section{}, refusal.At(field)
}

// matching tries the name as written, then in any case, and then by its letters and digits alone.
func matching(sections []Section, name string) []Section {
	for _, form := range []func(string) string{spaced, folded, bare} {
		for _, path := range [][]string{{name}, separator.Split(name, -1)} {
			if found := along(sections, path, form); len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

// along returns the sections that the end of a path names, inside those that the rest of it does.
func along(sections []Section, path []string, form func(string) string) (found []Section) {
	const ranks = 6
	if len(path) > ranks {
		return nil
	}
	for depth, name := range path {
		level := 0
		if parts := marked.FindStringSubmatch(name); parts != nil {
			level, name = len(parts[1]), parts[2]
		}
		above, wanted := found, form(name)
		found = nil
		for _, section := range sections {
			for len(above) > 0 && above[0].End <= section.Start {
				above = above[1:]
			}
			inside := depth == 0 || len(above) > 0 && above[0].Start < section.Start
			if inside && (level == 0 || level == section.Level) && wanted != "" && form(section.Heading) == wanted {
				found = append(found, section)
			}
		}
	}
	return found
}

func spaced(text string) string { return strings.Join(strings.Fields(text), " ") }

func folded(text string) string { return textfold.Case(spaced(text)) }

func bare(text string) string {
	return strings.Join(strings.FieldsFunc(textfold.Case(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }), " ")
}
