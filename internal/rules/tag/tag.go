// Package tag keeps a record's two sets of tags: its own, and those written in its text.
package tag

import (
	"slices"
	"strings"

	"beryl/gen/limit"
	"beryl/internal/base/fault"
	"beryl/internal/base/textfold"
)

// Tidy returns both sets as they are stored, or refuses them if together they are too many.
// textField names the argument that holds the text.
func Tidy(own, inText []string, textField string) (tidyOwn, tidyInText []string, err error) {
	own, inText = Union(own), Union(inText)
	if len(Union(own, inText)) > limit.Tags.Max {
		return nil, nil, fault.Over(textField, limit.Tags,
			"Those in the text count too: remove some, or put words that start with # in backticks.")
	}
	return own, inText, nil
}

// Union lists each tag once, in its first spelling and without a leading #. It is never nil.
func Union(sets ...[]string) []string {
	tags, seen := []string{}, map[string]bool{"": true}
	for _, name := range slices.Concat(sets...) {
		name = strings.TrimSpace(strings.TrimLeft(name, "# "))
		if folded := textfold.Case(name); !seen[folded] {
			seen[folded] = true
			tags = append(tags, name)
		}
	}
	return tags
}

// Renamer returns a function that renames one tag and those nested in it, in any case. If to is "", they all get that.
func Renamer(from, to string) func(name string) string {
	folded, depth := textfold.Case(from), strings.Count(from, "/")+1
	return func(name string) string {
		parts := strings.Split(name, "/")
		switch {
		case len(parts) < depth || textfold.Case(strings.Join(parts[:depth], "/")) != folded:
			return name
		case to == "":
			return ""
		default:
			return strings.Join(append([]string{to}, parts[depth:]...), "/")
		}
	}
}
