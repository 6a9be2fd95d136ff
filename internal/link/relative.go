package link

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/tree"
)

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

// Rebase makes a note's relative links start from where it is now. A pinned link keeps its target.
func Rebase(ctx context.Context, call *op.Call, note uuid.UUID) error {
	return rebase(ctx, call, []uuid.UUID{note})
}

// RebaseBelow is Rebase for all that is nested in a note. That takes in the trash, whose links go on finding targets.
func RebaseBelow(ctx context.Context, call *op.Call, note uuid.UUID) error {
	return call.WithTrash(ctx, func() error {
		below, _, err := tree.Below(ctx, call, model.KindNote, note)
		if err != nil || len(below) == 0 {
			return err
		}
		return rebase(ctx, call, below)
	})
}

func rebase(ctx context.Context, call *op.Call, notes []uuid.UUID) error {
	links, err := call.DB.ListRelativeLinks(ctx, notes)
	if err != nil || len(links) == 0 {
		return err
	}
	parents := make([]*uuid.UUID, len(links))
	for i, link := range links {
		parents[i] = link.ParentID
	}
	paths, err := tree.PathsOf(ctx, call, parents...)
	if err != nil {
		return err
	}
	var holders []uuid.UUID
	var written, keys []string
	for _, link := range links {
		holders, written = append(holders, link.NoteID), append(written, link.Written)
		keys = append(keys, Sought(paths.Of(link.ParentID), []string{link.Written})...)
	}
	if err := call.Later.SetLinkKeys(ctx, holders, written, keys); err != nil {
		return err
	}
	return Hold(ctx, call, keys)
}
