// Package link keeps the links between notes. spec/migrations/00004_links.sql decides where one leads.
package link

import (
	"strings"

	"beryl/internal/base/textfold"
)

// longestKey fits in a btree entry, and holds any title whose letters do not grow when folded.
const longestKey = 2000

// noBreakSpace comes along with pasted text, and looks like a space.
const noBreakSpace = "\u00a0"

// Key is the form in which links and titles are matched.
func Key(name string) string {
	key := strings.TrimSuffix(textfold.Case(strings.TrimSpace(strings.ReplaceAll(name, noBreakSpace, " "))), ".md")
	if len(key) > longestKey {
		key = strings.ToValidUTF8(key[len(key)-longestKey:], "")
	}
	return key
}

func isRelative(key string) bool {
	return strings.HasPrefix(key, "./") || strings.HasPrefix(key, "../")
}
