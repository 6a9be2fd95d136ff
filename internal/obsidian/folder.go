package obsidian

import (
	"context"
	"strings"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/tree"
)

// enter makes a new folder at once, even an empty one. One that was deleted in Beryl comes back only for something new.
func (im *importer) enter(ctx context.Context, f *folder) error {
	switch origin := im.OriginOf(&f.Item); {
	case origin == nil && f.note != nil:
		im.Remember(&f.Item, *f.note, 1)
	case origin == nil:
		if err := im.open(ctx, f); err != nil {
			return err
		}
	case !origin.Trashed && f.note == nil:
		f.note = &origin.RecordID
		im.match(f.entry, origin.RecordID)
	}
	return im.walkFolder(ctx, f)
}

// open gives a folder its place, and first its note if it has none.
func (im *importer) open(ctx context.Context, f *folder) (err error) {
	switch {
	case f.titles != nil:
		return nil
	case f.note == nil:
		if f.exported == nil { // its note's file has been removed
			f.exported = im.manifest.Entry(strings.TrimSuffix(f.path, "/") + noteSuffix)
		}
		_, err = im.create(ctx, f.above, f.entry, db.Note{Title: f.title(strings.TrimSuffix(f.Name, "/")), WasFolder: true}, f)
		return err
	}
	if f.place, err = tree.PlaceNew(ctx, im.Call, model.KindNote, tree.Place{Parent: f.note}); err == nil {
		f.titles, err = tree.Titles(ctx, im.Call, f.note)
	}
	return err
}

// placeIn returns where a new record goes.
func (im *importer) placeIn(ctx context.Context, in *folder, e *entry) (tree.Place, error) {
	if in.above == nil {
		project, err := im.projectAtTop(ctx, e)
		return tree.Place{Project: project}, err
	}
	if err := im.open(ctx, in); err != nil {
		return tree.Place{}, err
	} else if len(in.titles) >= limit.Nesting.Max {
		return tree.Place{}, fault.Over("", limit.Nesting, "Move it nearer the top.")
	}
	if mayBePrivate := e.exported == nil && im.unlisted != nil; mayBePrivate && in.place.Project == nil {
		project, err := im.projectAtTop(ctx, e)
		return tree.Place{Project: project}, err
	}
	return in.place, nil
}
