package search

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/base/parallel"
	"beryl/internal/op"
	"beryl/internal/record/tree"
)

// Edit is a record's document before a write and after it. Either is nil if the record is not in the index then.
type Edit struct{ Before, After *Document }

// Update makes some records findable by their current words, from the end of the call's transaction.
type Update struct {
	removed []uuid.UUID
	moved   []*Document
	written []*indexed
	// analysed waits for the terms of those that are written.
	analysed func()
}

// indexed is a document with what the index has of it, and what it is to get.
type indexed struct {
	Document
	old   db.ListIndexedRow
	saved db.SaveIndexedParams
}

// StartUpdate works out the records' terms in the background, while the caller goes on to store their rows.
func StartUpdate(ctx context.Context, call *op.Call, edits []Edit) (*Update, error) {
	u := &Update{}
	edited := map[uuid.UUID]*indexed{}
	for _, edit := range edits {
		before, after := edit.Before, edit.After
		if before != nil && after == nil {
			u.removed = append(u.removed, before.ID)
		} else if before != nil && !tree.Same(before.ProjectID, after.ProjectID) {
			u.moved = append(u.moved, after)
		}
		if after == nil || before != nil && hasSameWords(before, after) {
			continue
		}
		after.WorkspaceID = call.Caller.WorkspaceID
		if u.written = append(u.written, &indexed{Document: *after}); before != nil {
			edited[after.ID] = u.written[len(u.written)-1]
		}
	}
	if len(edited) > 0 {
		rows, err := call.DB.ListIndexed(ctx, slices.Collect(maps.Keys(edited)))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			edited[row.RecordID].old = row
		}
	}
	if u.analysed = func() { parallel.Each(u.written, (*indexed).analyse) }; len(u.written) > 1 {
		u.analysed = parallel.Start(u.analysed)
	}
	return u, nil
}

func hasSameWords(a, b *Document) bool {
	return a.Title == b.Title && a.Text == b.Text && slices.Equal(a.Tags, b.Tags)
}

// Store writes the update.
func (u *Update) Store(ctx context.Context, call *op.Call) (err error) {
	if u.removed != nil {
		err = call.DB.RemoveIndexed(ctx, u.removed)
	}
	for _, each := range u.moved {
		err = cmp.Or(err, call.DB.MoveIndexed(ctx, each.ProjectID, []uuid.UUID{each.ID}))
	}
	u.analysed()
	for _, each := range u.written {
		if err == nil {
			err = each.store(ctx, call.DB)
		}
	}
	return err
}

// analyse keeps as the update only the terms that have changed.
func (i *indexed) analyse() {
	known := analysers.Get().(analyser)
	usages, length := known.analyse(i.Document)
	known.keep()
	i.saved = db.SaveIndexedParams{
		WorkspaceID: i.WorkspaceID, RecordID: i.ID, Kind: i.Kind, ProjectID: i.ProjectID,
		Length: length, MoreLength: length - i.old.Length, Terms: encodeTerms(usages), Lost: []byte{},
	}
	if i.old.Terms == nil {
		i.saved.MoreRecords, i.saved.Gained = 1, i.saved.Terms
		return
	}
	for term, used := range termsIn(i.old.Terms) {
		if current, kept := usages[term]; !kept {
			i.saved.Lost = appendTerm(i.saved.Lost, term, used)
		} else if *current == used {
			delete(usages, term)
		}
	}
	i.saved.Gained = encodeTerms(usages)
}

func (i *indexed) store(ctx context.Context, queries *db.Queries) error {
	if len(i.saved.Lost)+len(i.saved.Gained) == 0 && i.saved.MoreLength == 0 {
		return nil
	}
	return queries.SaveIndexed(ctx, i.saved)
}

// Reindex brings the index in step with a record that is stored and locked. It is privileged.
func Reindex(ctx context.Context, queries *db.Queries, workspace, id uuid.UUID) error {
	documents, err := queries.ListSourcesByID(ctx, []uuid.UUID{workspace}, []uuid.UUID{id})
	if err != nil || len(documents) == 0 {
		return err
	}
	old, err := queries.GetIndexedIn(ctx, workspace, id)
	if err != nil {
		return err
	}
	fresh := indexed{Document: documents[0]}
	if len(old) > 0 {
		fresh.old = db.ListIndexedRow(old[0])
	}
	fresh.analyse()
	return fresh.store(ctx, queries)
}
