package mirror

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/vaultpath"
	"beryl/internal/transfer/importer"
)

// push is one call's items under way.
type push struct {
	// Import keeps the names that records have on disk, so that exports and other folders get the same.
	*importer.Import
	items    []model.SyncItem
	outcomes []model.SyncOutcome
	// ids are those of the items' records.
	ids []uuid.UUID
	// waiting are new notes that are yet to be stored, by their items.
	waiting map[int]*record.Change
}

// Push stores items in order.
func Push(ctx context.Context, call *op.Call, in model.SyncPushInput) (model.SyncOutcomes, error) {
	p := &push{
		Import: &importer.Import{Call: call, Project: in.ProjectID}, items: in.Items,
		outcomes: make([]model.SyncOutcome, len(in.Items)), ids: make([]uuid.UUID, len(in.Items)), waiting: map[int]*record.Change{},
	}
	var err error
	if in.ProjectID != nil {
		err = call.Authorize(ctx, in.ProjectID)
	}
	if err == nil && slices.ContainsFunc(in.Items, func(item model.SyncItem) bool { return item.ID != nil }) {
		err = record.Rearrange(ctx, call, model.KindNote)
	}
	for i := 0; i < len(in.Items) && err == nil; i++ {
		err = p.note(i, p.take(ctx, i))
	}
	if err == nil {
		err = p.flush(ctx)
	}
	if err == nil {
		err = p.conclude(ctx)
	}
	return model.SyncOutcomes{Outcomes: p.outcomes}, err
}

// note keeps a refusal as an item's outcome, and returns any other error.
func (p *push) note(i int, err error) error {
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		p.outcomes[i].Refusal = &refusal.Reply
		return nil
	}
	return err
}

func (p *push) take(ctx context.Context, i int) error {
	item := &p.items[i]
	if at := item.ParentItem; at != nil && *at >= i {
		return fault.Invalid("parent_item", "must be the index of an earlier item.")
	} else if at != nil {
		item.ParentID = &p.ids[*at]
	}
	if name := strings.TrimSuffix(optional.Or("a", item.Name), "/"); strings.Contains(name, "/") || strings.Trim(name, ". ") == "" {
		return fault.Invalid("name", "must be a name on disk, without its folder.")
	}
	if item.ID == nil {
		return p.create(ctx, i)
	} else if err := p.flush(ctx); err != nil {
		return err
	}
	var stored record.Record
	err := p.Call.WithTrash(ctx, func() (err error) {
		for _, kind := range []model.Kind{model.KindNote, model.KindFile} {
			if stored == nil && err == nil {
				var locked map[uuid.UUID]record.Record
				locked, err = record.Lock(ctx, p.Call, kind, *item.ID)
				stored = locked[*item.ID]
			}
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case stored == nil || p.IsElsewhere(stored.Place().Project):
		return fault.NotFound("id", fault.AnyKind)
	}
	if p.ids[i] = stored.ID(); optional.Or(false, item.Delete) {
		return p.remove(ctx, *item, stored)
	}
	return p.update(ctx, i, stored)
}

// titleOf returns the title that a name gives a note or a folder.
func titleOf(name string) (string, error) {
	if title, isFolder := strings.CutSuffix(name, "/"); isFolder {
		return title, nil
	} else if title, isNote := vaultpath.TitleOf(name); isNote {
		return title, nil
	}
	return "", fault.Invalid("name", "must end in .md for a note, or in / for a folder.")
}

func (p *push) create(ctx context.Context, i int) error {
	item := p.items[i]
	title, err := titleOf(optional.Or("", item.Name))
	if err != nil {
		return err
	}
	made := db.Note{ID: op.NewID(), Title: title, Body: optional.Or("", item.Body), ParentID: item.ParentID, WasFolder: strings.HasSuffix(*item.Name, "/")}
	if item.ParentID == nil {
		if made.ProjectID, err = projectAtTop(ctx, p.Call, cmp.Or(p.Project, item.ProjectID), title); err != nil {
			return err
		}
	}
	p.ids[i], p.waiting[i] = made.ID, &record.Change{After: record.Notes.Of(&made)}
	return nil
}

// projectAtTop keeps a deleted file that comes back from the readers of the whole workspace.
func projectAtTop(ctx context.Context, call *op.Call, asked *uuid.UUID, title string) (project *uuid.UUID, err error) {
	if asked != nil {
		return asked, nil
	}
	err = call.WithTrash(ctx, func() error {
		former, err := call.DB.GetFormerProject(ctx, title)
		project = append(former, nil)[0]
		return err
	})
	return project, err
}

func (p *push) flush(ctx context.Context) error {
	order := slices.Sorted(maps.Keys(p.waiting))
	changes := make([]*record.Change, len(order))
	for at, i := range order {
		changes[at] = p.waiting[i]
	}
	if clear(p.waiting); len(changes) == 0 {
		return nil
	}
	err := record.SaveEach(ctx, p.Call, changes...)
	for at, i := range order {
		if err = cmp.Or(err, p.note(i, changes[at].Refusal)); changes[at].IsStored {
			p.remember(*p.items[i].Name, changes[at].After)
		}
	}
	return err
}

// remember keeps the name that a note has on disk, and its path, by which a later import knows it.
func (p *push) remember(name string, stored record.Record) {
	item := importer.Item{Kind: stored.Kind(), Name: name, Path: name}
	if note, isNote := stored.Row().(*db.Note); isNote {
		item.Path, item.Digest = strings.Join(append(slices.Clip(note.Folders), name), "/"), importer.Digest(note.Body)
	}
	p.Remember(&item, stored.ID(), stored.Version())
}

// conclude gives each outcome its record, after links and lines have followed.
func (p *push) conclude(ctx context.Context) error {
	if _, err := record.Finish(ctx, p.Call); err != nil {
		return err
	} else if err := p.Store(ctx); err != nil {
		return err
	}
	entries, err := entriesOf(ctx, p.Call, p.ids, p.Project, false)
	byID := make(map[uuid.UUID]*model.SyncEntry, len(entries))
	for i := range entries {
		byID[entries[i].ID] = &entries[i]
	}
	for i, id := range p.ids {
		p.outcomes[i].Entry = byID[id]
	}
	return err
}
