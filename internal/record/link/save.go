package link

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/rules/markdown"
)

// Set is a note's links and aliases, each once.
type Set struct {
	targets, written []string
	aliases          []string
}

// SetOf gathers what a body mentions, or refuses it if that is too much.
func SetOf(mentions markdown.Mentions) (Set, error) {
	// Not nil: to the queries that would be NULL, which matches nothing.
	set := Set{written: []string{}, aliases: []string{}}
	seen := map[string]bool{"": true}
	for _, target := range mentions.Links {
		if key := Key(target); !seen[key] {
			seen[key] = true
			set.targets, set.written = append(set.targets, target), append(set.written, key)
		}
		if len(set.targets) > limit.Links.Max {
			return set, fault.Over("body", limit.Links, "Split it into several notes.")
		}
	}
	if len(mentions.Aliases) > limit.Aliases.Max {
		return set, fault.Over("body", limit.Aliases, "Remove some from its frontmatter.")
	}
	for _, alias := range mentions.Aliases {
		set.aliases = append(set.aliases, Key(alias))
	}
	return set, nil
}

// IsEmpty reports whether there is nothing to store.
func (s Set) IsEmpty() bool { return len(s.written)+len(s.aliases) == 0 }

// StoresAs reports whether two sets are stored alike.
func (s Set) StoresAs(other Set) bool {
	return slices.Equal(s.targets, other.targets) && slices.Equal(s.aliases, other.aliases)
}

// Keys returns every key that a note with this set and title answers to.
func (s Set) Keys(title string) []string { return append(slices.Clip(s.aliases), Key(title)) }

// Save makes a set the note's links and aliases. A link that was there before keeps its target.
func Save(ctx context.Context, call *op.Call, note db.Note, set Set) error {
	if err := call.Later.SetAliases(ctx, note.ID, set.aliases); err != nil {
		return err
	}
	if err := call.Later.SetLinks(ctx, note.ID, set.written, set.targets); err != nil || len(set.written) == 0 {
		return err
	}
	if note.Version == 1 {
		return call.Later.PinNewLinks(ctx, []uuid.UUID{note.ID})
	}
	return call.Later.PinLinks(ctx, &note.ID, nil, uuid.Max)
}

// Hold pins the links that use these keys to where they lead now. It comes before a record takes
// or gives up a name, so that no link is taken over or lost.
func Hold(ctx context.Context, call *op.Call, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	return call.Later.PinLinks(ctx, nil, keys, uuid.Max)
}

// Attract resolves the links that were waiting for a record that now answers to these keys.
func Attract(ctx context.Context, call *op.Call, record uuid.UUID, keys []string) error {
	if err := Hold(ctx, call, keys); err != nil {
		return err
	}
	return call.Later.AdoptLinks(ctx, []uuid.UUID{record}, uuid.Max)
}
