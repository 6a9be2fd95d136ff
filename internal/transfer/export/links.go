package export

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/vaultpath"
)

// index has the entries that are files.
type index struct {
	byID map[uuid.UUID]*entry
	link.Vault
}

func newIndex(entries []*entry) index {
	found := index{map[uuid.UUID]*entry{}, link.Vault{}}
	for _, each := range entries {
		if each.at.File != "" {
			found.byID[each.ID] = each
			found.Add(each.at.File)
		}
	}
	return found
}

// astray returns, by their keys, what a note's links must say to name the files that their targets have become.
func (ix index) astray(ctx context.Context, call *op.Call, note *entry, onlyDisplaced bool) (map[string]string, error) {
	links, err := call.DB.ListLinkTargets(ctx, note.ID)
	names := map[string]string{}
	for _, each := range links {
		target := ix.byID[each.TargetID]
		if target == nil || onlyDisplaced && !target.at.Displaced || ix.Find(each.Written, note.at.File) == target.at.File {
			continue
		}
		name := target.at.File
		if ix.Find(link.Key(path.Base(name)), note.at.File) == target.at.File {
			name = path.Base(name)
		}
		if bare := strings.TrimSuffix(name, vaultpath.NoteSuffix); link.Key(bare) == link.Key(name) {
			name = bare
		}
		if link.Key(name) != each.Written {
			names[each.Written] = name
		}
	}
	return names, err
}

// respell gives links new names, and returns the keys of those that cannot be spelt where they stand.
func respell(body string, names map[string]string) (text string, unspelt []string) {
	const mostTries = 100 // each reads the whole text
	if text, whole := markdown.Retarget(body, link.Renaming(names).Of); whole {
		return text, nil
	}
	for i, key := range slices.Sorted(maps.Keys(names)) {
		spelt := false
		if i < mostTries {
			text, spelt = markdown.Retarget(body, link.Renaming{key: names[key]}.Of)
		}
		if spelt {
			body = text
		} else {
			unspelt = append(unspelt, key)
		}
	}
	return body, unspelt
}
