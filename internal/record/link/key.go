// Package link keeps each link between notes bound to its target, so that reading one is a lookup by id.
//
// The write path tells a Pending what it has stored. Before the commit, Bind brings the table of links in
// step with that, and returns the links whose text no longer names their targets, for the write path to rewrite.
package link

import (
	"path"
	"slices"
	"strings"

	"beryl/gen/limit"
	"beryl/internal/base/fault"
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

// Keys is Key for each of some names. It is never nil.
func Keys(names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = Key(name)
	}
	return keys
}

// PathKey is a path of titles as links match it: "/trips/lisbon", or "" for none.
func PathKey(titles []string) string {
	var path strings.Builder
	for _, title := range titles {
		path.WriteString("/" + Key(title))
	}
	return path.String()
}

// nameOf is what follows a key's last slash. Links, titles and aliases are looked up and locked by it.
func nameOf(key string) string { return key[strings.LastIndexByte(key, '/')+1:] }

func isRelative(key string) bool {
	return strings.HasPrefix(key, "./") || strings.HasPrefix(key, "../")
}

// soughtBy returns what a key looks for from a folder: the end of a path or, with a leading slash, a whole one.
func soughtBy(key, folder string) string {
	if !isRelative(key) {
		return key
	}
	name := nameOf(key)
	return strings.TrimSuffix(path.Join("/", folder, strings.TrimSuffix(key, name)), "/") + "/" + name
}

// Distinct returns the first spelling of each of a text's links, or refuses a text that has too many.
func Distinct(targets []string) ([]string, error) {
	distinct, seen := []string{}, map[string]bool{"": true}
	for _, target := range targets {
		if key := Key(target); !seen[key] {
			seen[key], distinct = true, append(distinct, strings.Clone(target))
		}
		if len(distinct) > limit.Links.Max {
			return nil, fault.Over("body", limit.Links, "Split it into several notes.")
		}
	}
	return distinct, nil
}

// fullKey is the key of a link that spells a note's file. It differs from the title's own if that ends in .md.
func fullKey(title string) string { return Key(title + ".md") }

// Spellings are the names by which a link may lead to a record, the shortest first.
func Spellings(folders []string, title string) []string {
	if fullKey(title) != Key(title) {
		title += ".md"
	}
	whole := strings.Join(append(slices.Clip(folders), title), "/")
	return []string{title, whole, "/" + whole}
}
