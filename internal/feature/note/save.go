package note

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/link"
	"beryl/internal/record/tree"
	"beryl/internal/rules/markdown"
)

// rewrite stores what somebody has written over a note, and returns it as the caller sees it.
func rewrite(ctx context.Context, call *op.Call, before, after db.Note) (model.Note, error) {
	if history.Same(fields(&before), fields(&after)) {
		return present(ctx, call, before)
	}
	after, relinked, err := saveAndRelink(ctx, call, before, after)
	if err != nil {
		return model.Note{}, err
	}
	presented, err := present(ctx, call, after)
	if err == nil && relinked != nil {
		presented.Notice, err = relinked.notice(ctx, call, presented.Path)
	}
	return presented, err
}

// saveAndRelink returns what became of the links, or nil if the note has the title and parent that it had.
func saveAndRelink(ctx context.Context, call *op.Call, before, after db.Note) (_ db.Note, relinked *relinking, err error) {
	links, err := derive(&after)
	if err != nil {
		return after, nil, err
	}
	after.Version++
	if after, err = store(ctx, call, before, after, links); err != nil {
		return after, nil, err
	}
	if before.Title != after.Title || !tree.Same(before.ParentID, after.ParentID) {
		relinked = &relinking{}
		if after, *relinked, err = relink(ctx, call, before, after); err != nil {
			return after, nil, err
		}
	}
	return after, relinked, record(ctx, call, fields(&before), after)
}

// save stores a change that leaves the text of all links to a note as it is.
func save(ctx context.Context, call *op.Call, before, after db.Note) error {
	links, err := derive(&after)
	if err != nil {
		return err
	}
	after.Version++
	if after, err = store(ctx, call, before, after, links); err != nil {
		return err
	}
	return record(ctx, call, fields(&before), after)
}

// store writes a note's row, and keeps the links from it and to it resolved.
func store(ctx context.Context, call *op.Call, before, after db.Note, links link.Set) (db.Note, error) {
	if len(after.Body) > limit.NoteBody.Max {
		return after, fault.Over("", limit.NoteBody, "Put the rest in another note.")
	}
	update := func() (db.Note, error) {
		return call.DB.UpdateNote(ctx, db.UpdateNoteParams{
			ID: after.ID, ProjectID: after.ProjectID, ParentID: after.ParentID, Version: after.Version,
			Title: after.Title, Body: after.Body, Tags: after.Tags, TextTags: after.TextTags, LinkKey: after.LinkKey,
		})
	}
	if leavesLinksAlone(before, after, links) {
		return update()
	}
	keys, err := keysAtStake(ctx, call, before, after, links)
	if err != nil {
		return after, err
	}
	if err := link.Hold(ctx, call, keys); err != nil {
		return after, err
	}
	if after, err = update(); err != nil {
		return after, err
	}
	if err := link.Save(ctx, call, after, links); err != nil || keys == nil {
		return after, err
	}
	return after, link.Attract(ctx, call, after.ID, keys)
}

func hasMoved(before, after db.Note) bool {
	return before.LinkKey != after.LinkKey || !tree.Same(before.ParentID, after.ParentID) || !tree.Same(before.ProjectID, after.ProjectID)
}

func mayChangeFolder(before, after db.Note) bool { return (before.Body == "") != (after.Body == "") }

// leavesLinksAlone is true of most edits. Scanning a short text again costs less than storing its links again.
func leavesLinksAlone(before, after db.Note, links link.Set) bool {
	const short = 64 << 10
	if len(before.Body) > short || hasMoved(before, after) || mayChangeFolder(before, after) {
		return false
	}
	earlier, err := link.SetOf(markdown.Scan(before.Body))
	return err == nil && earlier.StoresAs(links)
}

// keysAtStake returns the keys of the links that a change could break or attract; nil for an
// ordinary edit. A new title or place changes the path of everything below the note too.
func keysAtStake(ctx context.Context, call *op.Call, before, after db.Note, links link.Set) ([]string, error) {
	affected := []uuid.UUID{before.ID}
	moved := hasMoved(before, after)
	if moved {
		below, _, err := tree.Below(ctx, call, model.KindNote, before.ID)
		if err != nil {
			return nil, err
		}
		affected = append(affected, below...)
	}
	oldKeys, err := call.DB.LinkKeys(ctx, affected, moved)
	if err != nil {
		return nil, err
	}
	newKeys := links.Keys(after.Title)
	if !moved && !mayChangeFolder(before, after) && sameSet(oldKeys, newKeys) {
		return nil, nil
	}
	return append(oldKeys, newKeys...), nil
}

func sameSet(a, b []string) bool {
	sorted := func(keys []string) []string { return slices.Compact(slices.Sorted(slices.Values(keys))) }
	return slices.Equal(sorted(a), sorted(b))
}
