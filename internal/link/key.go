// Package link keeps the links between notes. spec/migrations/00004_links.sql decides where one leads.
package link

import (
	"path"
	"slices"
	"strings"

	"beryl/internal/fold"
)

// longestKey fits in a btree entry, and holds any title whose letters do not grow when folded.
const longestKey = 2000

// noBreakSpace comes along with pasted text, and looks like a space.
const noBreakSpace = "\u00a0"

// Key is the form in which links and titles are matched.
func Key(name string) string {
	key := strings.TrimSuffix(fold.Case(strings.TrimSpace(strings.ReplaceAll(name, noBreakSpace, " "))), ".md")
	if len(key) > longestKey {
		key = strings.ToValidUTF8(key[len(key)-longestKey:], "")
	}
	return key
}

// Sought returns what to look for, for the keys of a note's links: a relative one becomes a whole
// path. folder is the titles above the note.
func Sought(folder, written []string) []string {
	here := "/"
	for _, title := range folder {
		here = path.Join(here, Key(title))
	}
	sought := slices.Clone(written)
	for i, key := range sought {
		if isRelative(key) {
			sought[i] = Key(path.Join(here, key))
		}
	}
	return sought
}

func isRelative(key string) bool {
	return strings.HasPrefix(key, "./") || strings.HasPrefix(key, "../")
}
