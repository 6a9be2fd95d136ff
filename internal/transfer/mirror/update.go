package mirror

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/feature/file"
	"beryl/internal/feature/note"
	"beryl/internal/record"
	"beryl/internal/record/tree"
)

// update stores an item's text and then its place, so that a move that is refused costs no edit.
func (p *push) update(ctx context.Context, i int, stored record.Record) (err error) {
	item, wasTrashed := p.items[i], stored.IsTrashed()
	if wasTrashed {
		change := record.Edit(stored).SetTrashed(p.Call, false)
		if optional.Or(false, item.Moves) {
			*change.After.Fields()["parent_id"].(**uuid.UUID) = item.ParentID
		}
		if err := record.Save(ctx, p.Call, change); err != nil {
			return err
		}
		stored = change.After
	}
	if note, isNote := stored.Row().(*db.Note); isNote && item.Body != nil {
		after, isClean := *note, true
		if after.Body = *item.Body; !wasTrashed || item.BaseSha256 != nil { // or else it is a deleted file that is back
			if after.Body, isClean, err = merged(ctx, p.Call, *note, item); err != nil {
				return err
			}
		}
		if p.outcomes[i].Clash = optional.UnlessZero(!isClean); isClean {
			if after, err = record.Notes.Update(ctx, p.Call, *note, after); err != nil {
				return err
			}
			stored = record.Notes.Of(&after)
		}
	}
	return p.place(ctx, item, stored)
}

func (p *push) place(ctx context.Context, item model.SyncItem, stored record.Record) (err error) {
	change := record.Edit(stored)
	fields := change.After.Fields()
	if item.Name != nil && stored.Kind() == model.KindFile {
		*fields["name"].(*string) = *item.Name
	} else if item.Name != nil {
		if *fields["title"].(*string), err = titleOf(*item.Name); err != nil {
			return err
		}
	}
	if optional.Or(false, item.Moves) {
		project, err := p.projectUnder(ctx, item.ParentID, stored.Place().Project)
		if err != nil {
			return err
		}
		*fields["parent_id"].(**uuid.UUID), *fields["project_id"].(**uuid.UUID) = item.ParentID, project
	}
	if err := record.Save(ctx, p.Call, change); err != nil || item.Name == nil {
		return err
	}
	p.remember(*item.Name, change.After)
	return p.Call.DB.TouchFeed(ctx, stored.ID()) // a new name alone makes no version
}

// projectUnder returns the project that a record gets by a move. A folder on disk does not show who reads it, so a move there may add no reader.
func (p *push) projectUnder(ctx context.Context, parent, own *uuid.UUID) (*uuid.UUID, error) {
	if parent == nil {
		return own, nil
	}
	above, err := p.Call.DB.GetRecord(ctx, *parent, []string{string(model.KindNote)})
	if err != nil || tree.Same(above.ProjectID, own) {
		return own, fault.IfMissing(err, "parent_id", model.KindNote)
	}
	widens, err := p.Call.DB.HasOtherReaders(ctx, above.ProjectID, own, false)
	if widens {
		return nil, fault.Obstacle("That folder is in another project, where other people would see it. If you mean that, move it in the app.")
	}
	return above.ProjectID, err
}

// remove leaves a note that has been edited since, or has been given children.
func (p *push) remove(ctx context.Context, item model.SyncItem, stored record.Record) error {
	if stored.IsTrashed() {
		return nil
	}
	held, isNote := stored.Row().(*db.Note)
	if !isNote {
		_, err := file.Delete(ctx, p.Call, model.FileInput{ID: stored.ID()})
		return err
	}
	children, err := p.Call.DB.ListChildren(ctx, []uuid.UUID{held.ID})
	switch {
	case err != nil:
		return err
	case len(children) > 0 || held.Body != "" && digestOf(held.Body) != optional.Or("", item.BaseSha256):
		return fault.Obstacle("It has changed in Beryl meanwhile, so it is kept.")
	}
	if online, err := p.Call.DB.ListOnlinePages(ctx, []uuid.UUID{held.ID}); err != nil || len(online) > 0 {
		return cmp.Or[error](err, fault.Obstacle("It is published, so it is kept. Take its page down in the app first."))
	}
	_, err = note.Delete(ctx, p.Call, model.NotesDeleteInput{ID: held.ID})
	return err
}
