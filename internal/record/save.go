package record

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/parallel"
	"beryl/internal/op"
	"beryl/internal/record/search"
)

// Save stores changes to different records, or none if one is refused. A parent comes before its
// children, except on the way to the trash. The records must have been opened or locked by the call.
func Save(ctx context.Context, call *op.Call, changes ...*Change) error {
	if err := admit(ctx, call, changes); err != nil {
		return err
	}
	for _, change := range changes {
		if change.Refusal != nil {
			return change.Refusal
		}
	}
	return store(ctx, call, changes)
}

// SaveEach is Save for changes that do not stand or fall together. One that is refused gets its Refusal.
func SaveEach(ctx context.Context, call *op.Call, changes ...*Change) error {
	if err := admit(ctx, call, changes); err != nil {
		return err
	}
	return store(ctx, call, slices.DeleteFunc(slices.Clone(changes), func(change *Change) bool { return change.Refusal != nil }))
}

// admit checks the changes, and sets the Refusal of each that fails. It returns only errors that are not the caller's.
func admit(ctx context.Context, call *op.Call, changes []*Change) error {
	parallel.Each(changes, func(change *Change) { _ = change.Derive() })
	places, err := surveyPlaces(ctx, call, changes)
	if err != nil {
		return err
	}
	for _, change := range changes {
		for _, check := range []func(context.Context, *op.Call, *Change) error{checkAccess, places.check, checkOwnRules} {
			if change.Refusal == nil {
				change.Refusal = check(ctx, call, change)
			}
		}
		if change.Refusal == nil {
			places.accept(change)
		} else if !fault.IsRefusal(change.Refusal) {
			return change.Refusal
		}
	}
	return ctx.Err()
}

// checkAccess leaves a new record to the check of its place.
func checkAccess(ctx context.Context, call *op.Call, change *Change) error {
	if change.isNew() {
		return nil
	}
	// A file has nothing below it, so deleting one disturbs no tree.
	rearranges := change.moves() || change.changesPath() || change.restores() || change.trashes() && change.After.Kind() != model.KindFile
	if lock, nests := treeLocks[change.After.Kind()]; nests && rearranges && !call.Holds(lock) && change.cause != followed { // a note's own lock guards the tree of its lines
		return fmt.Errorf("a %s is rearranged without record.Rearrange", change.After.Kind())
	}
	return change.Before.Authorize(ctx, call)
}

func checkOwnRules(ctx context.Context, call *op.Call, change *Change) error {
	if change.cause == carried || change.cause == followed {
		return nil
	}
	return change.After.check(ctx, call, change.Before)
}

// store writes changes that have been admitted, and all that follows from them.
func store(ctx context.Context, call *op.Call, changes []*Change) error {
	parallel.Each(changes, (*Change).compare)
	changes = slices.DeleteFunc(slices.Clone(changes), func(change *Change) bool {
		return len(change.fields) == 0 && !change.isNew() && !change.trashes() && !change.restores()
	})
	for _, change := range changes {
		if err := carry(ctx, call, change); err != nil {
			return err
		}
	}
	if len(call.Unsaved()) >= BatchSize {
		if err := call.SaveHistory(ctx); err != nil {
			return err
		}
	}
	indexing, err := startIndexing(ctx, call, changes)
	if err != nil {
		return err
	}
	if err := storeRows(ctx, call, changes); err != nil {
		return err
	}
	return cmp.Or(indexing.Store(ctx, call), renewPaths(ctx, call, changes))
}

func storeRows(ctx context.Context, call *op.Call, changes []*Change) error {
	write := func() error {
		for _, change := range changes {
			change.giveVersion(call)
			if err := change.After.store(ctx, call, change.Before); err != nil {
				return err
			}
			if change.isNew() {
				if err := call.CountNew(ctx); err != nil {
					return err
				}
			}
			change.IsStored = true
			Lines(call).add(change)
			if node := change.After.node(); node != nil && change.isNew() {
				Links(call).Add(nil, node)
			} else if node != nil {
				Links(call).Add(change.Before.node(), node)
			} else if change.After.Kind() == model.KindProject {
				call.ForgetAccess()
			}
		}
		return nil
	}
	if slices.ContainsFunc(changes, (*Change).touchesTrash) {
		return call.WithTrash(ctx, write)
	}
	return write()
}

func (c *Change) touchesTrash() bool {
	page, isPage := c.After.Row().(*Page)
	return c.After.IsTrashed() || !c.isNew() && c.Before.IsTrashed() || isPage && page.IsNoteTrashed
}

// startIndexing has the words of the records worked out while their rows are stored.
func startIndexing(ctx context.Context, call *op.Call, changes []*Change) (*search.Update, error) {
	var edits []search.Edit
	for _, change := range changes {
		edit := search.Edit{After: change.After.document()}
		if !change.isNew() {
			edit.Before = change.Before.document()
		}
		edits = append(edits, edit)
	}
	return search.StartUpdate(ctx, call, edits)
}
