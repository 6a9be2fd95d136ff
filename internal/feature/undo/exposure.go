package undo

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record"
	"beryl/internal/record/tree"
)

// holdBack takes out of a step the values that would expose more than the undo found exposed.
func (u *undoer) holdBack(ctx context.Context, s *step, stored history.State) error {
	trail := u.trails[s.key]
	exposing, err := exposingFields(ctx, u.call, u.records[s.key], trail.start, s.wanted)
	held := history.State{}
	for _, name := range exposing {
		if !reflect.DeepEqual(s.wanted[name], stored[name]) {
			held[name], s.wanted[name] = s.wanted[name], stored[name]
		}
	}
	for number, fields := range s.undoes {
		s.undoes[number] = slices.DeleteFunc(fields, func(name string) bool { _, isHeld := held[name]; return isHeld })
	}
	if len(held.Differences(trail.held)) > 0 || len(held) > len(trail.held) {
		trail.heldIn = s.line
	}
	trail.held = held
	return err
}

// exposingFields names those in which a record would show more in one state than it did in another.
func exposingFields(ctx context.Context, call *op.Call, stored record.Record, start, wanted history.State) ([]string, error) {
	if kind := stored.Kind(); kind != model.KindPublication && kind != model.KindProject {
		exposes, err := moveExposes(ctx, call, stored, idIn(start, "project_id"), idIn(wanted, "project_id"))
		if !exposes {
			return nil, err
		}
		return []string{"project_id", "parent_id"}, err
	}
	first, draft := stored.Copy(), stored.Copy()
	if err := cmp.Or(first.Fields().Set(start), draft.Fields().Set(wanted)); err != nil {
		return nil, err
	}
	if page, isPage := draft.Row().(*record.Page); isPage {
		return exposingInPage(first.Row().(*record.Page), page), nil
	}
	return exposingInProject(first.Row().(*db.Project), draft.Row().(*db.Project)), nil
}

func idIn(state history.State, field string) *uuid.UUID {
	if id, isSet := state[field].(string); isSet {
		return new(uuid.MustParse(id))
	}
	return nil
}

// moveExposes reports whether somebody would come to see a record, or an index to list a page in it,
// if it went from one project to another.
func moveExposes(ctx context.Context, call *op.Call, moved record.Record, from, to *uuid.UUID) (bool, error) {
	if tree.Same(from, to) {
		return false, nil
	}
	if more, err := call.DB.HasOtherReaders(ctx, to, from, false); more || err != nil {
		return more, err
	}
	branch, err := tree.BranchOf(ctx, call, moved.Kind(), moved.ID())
	if err != nil {
		return false, err
	}
	return call.DB.MoveChangesAnIndex(ctx, append(branch.Below, moved.ID()), nil, to)
}

func exposingInProject(first, draft *db.Project) (exposing []string) {
	openness := map[model.Visibility]int{model.VisibilityPrivate: 0, model.VisibilityUnlisted: 1, model.VisibilityPublic: 2}
	if openness[draft.Visibility] > openness[first.Visibility] {
		exposing = []string{"visibility", "public_slug"}
	}
	if min(openness[draft.Visibility], openness[first.Visibility]) > 0 {
		exposing = append(exposing, "name", "description")
	}
	return exposing
}

func exposingInPage(first, draft *record.Page) (exposing []string) {
	if !draft.Online {
		return nil
	}
	was, now := first.Display, draft.Display
	for name, exposes := range map[string]bool{
		"online":            !first.Online,
		"password":          first.PasswordHash != nil && *first.PasswordHash != optional.Or("", draft.PasswordHash),
		"expires_at":        first.ExpiresAt != nil && (draft.ExpiresAt == nil || draft.ExpiresAt.After(*first.ExpiresAt)),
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
	showsOnlyPart := draft.Title == first.Title && isSubset(draft.Tags, first.Tags) && isSubset(draft.Links, first.Links) &&
		isSubset(strings.Split(draft.Body, "\n"), append(strings.Split(first.Body, "\n"), ""))
	if first.Online && !showsOnlyPart {
		exposing = slices.AppendSeq(exposing, maps.Keys(draft.Snapshot()))
	}
	return exposing
}

func isSubset[T comparable](some, all []T) bool {
	has := make(map[T]bool, len(all))
	for _, each := range all {
		has[each] = true
	}
	return !slices.ContainsFunc(some, func(each T) bool { return !has[each] })
}
