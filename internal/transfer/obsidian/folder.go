package obsidian

import (
	"context"
	"strings"

	"beryl/gen/db"
	"beryl/internal/record/tree"
	"beryl/internal/rules/vaultpath"
)

// enter makes a new folder at once, even an empty one. One that was deleted in Beryl comes back only for something new.
func (im *vaultImport) enter(ctx context.Context, f *folder) error {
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

// open gives a folder its place, and first its note if it has none, or only one that has left the import's project.
func (im *vaultImport) open(ctx context.Context, f *folder) (err error) {
	if f.depth > 0 {
		return nil
	}
	if f.note != nil {
		place, depth, err := tree.PlaceUnderNote(ctx, im.Call, tree.Place{Parent: f.note})
		if err != nil {
			return err
		} else if !im.IsElsewhere(place.Project) {
			f.place, f.depth = place, depth
			return nil
		}
		// An earlier import may have made the folder again.
		if again := im.OriginOf(&f.Item); again != nil && !again.Trashed && again.RecordID != *f.note {
			f.note = &again.RecordID
			return im.open(ctx, f)
		}
	}
	if f.exported == nil { // its note's file has been removed
		f.exported = im.manifest.Entry(strings.TrimSuffix(f.path, "/") + vaultpath.NoteSuffix)
	}
	_, err = im.create(ctx, f.above, f.entry, db.Note{Title: f.title(strings.TrimSuffix(f.Name, "/")), WasFolder: true}, f)
	return err
}
