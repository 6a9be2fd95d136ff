package publish

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// Undoable is a note's page as internal/feature/undo works on it.
type Undoable struct {
	note          db.Note
	stored, draft publication
}

// Open locks a page for undo.
func Open(ctx context.Context, call *op.Call, id uuid.UUID) (*Undoable, error) {
	note, page, err := lock(ctx, call, id, call.AuthorizeRole)
	return &Undoable{note, page, page}, err
}

// Fields implements undo's record.
func (u *Undoable) Fields() history.Fields { return u.draft.fields() }

// Together keeps undo from merging two snapshots into one that nobody published.
func (u *Undoable) Together() []string { return slices.Collect(maps.Keys(u.draft.snapshot())) }

// Exposing implements undo's exposer.
func (u *Undoable) Exposing(start history.State) (exposing []string, err error) {
	var first publication
	if err := first.fields().Set(start); err != nil || !u.draft.Online {
		return nil, err
	}
	was, now := first.Display, u.draft.Display
	for name, exposes := range map[string]bool{
		"online":            !first.Online,
		"password":          first.PasswordHash != nil && *first.PasswordHash != optional.Or("", u.draft.PasswordHash),
		"expires_at":        first.ExpiresAt != nil && (u.draft.ExpiresAt == nil || u.draft.ExpiresAt.After(*first.ExpiresAt)),
		"display.indexable": now.Indexable && !was.Indexable,
		"display.title":     now.Title && !was.Title,
		"display.dates":     now.Dates && !was.Dates,
		"display.tags":      now.Tags && !was.Tags,
		"display.backlinks": now.Backlinks && !was.Backlinks,
	} {
		if exposes {
			exposing = append(exposing, name)
		}
	}
	if first.Online && !u.draft.showsOnlyPartOf(first) {
		exposing = append(exposing, u.Together()...)
	}
	return exposing, nil
}

func (p *publication) showsOnlyPartOf(other publication) bool {
	return p.Title == other.Title && isSubset(p.Tags, other.Tags) && isSubset(p.links, other.links) &&
		isSubset(strings.Split(p.Body, "\n"), append(strings.Split(other.Body, "\n"), ""))
}

func isSubset[T comparable](some, all []T) bool {
	has := make(map[T]bool, len(all))
	for _, each := range all {
		has[each] = true
	}
	return !slices.ContainsFunc(some, func(each T) bool { return !has[each] })
}

// Save needs a writable project unless the page ends up offline.
func (u *Undoable) Save(ctx context.Context, call *op.Call) error {
	if err := call.AuthorizePublicChange("This changes a public page"); err != nil {
		return err
	}
	if u.draft.Online {
		if u.note.DeletedAt != nil {
			return fault.Obstacle("Its note is in the trash. Restore that first.")
		} else if err := call.Authorize(ctx, u.note.ProjectID); err != nil {
			return err
		}
	}
	return call.WithTrash(ctx, func() error { return save(ctx, call, u.note, u.stored, u.draft) })
}

// Discard leaves the page as if it had never been published: offline, with the first settings and a fresh slug.
func (u *Undoable) Discard(ctx context.Context, call *op.Call) error {
	page := &u.draft
	page.Online, page.Display, page.PasswordHash, page.ExpiresAt, page.DomainID, page.Slug = false, DefaultDisplay, nil, nil, nil, ""
	if err := call.WithTrash(ctx, func() error { return page.setSlug(ctx, call, nil) }); err != nil {
		return err
	}
	return u.Save(ctx, call)
}
