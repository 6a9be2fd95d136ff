package obsidian

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/record/link"
)

// wrote notes that a note has taken its text from a file.
func (im *vaultImport) wrote(e *entry, id uuid.UUID) {
	if len(im.manifest.Entries) > 0 {
		im.written = append(im.written, page{e, id})
	}
}

// pinToFileNames is for an export that had to change some names. Its records have their titles back,
// while its links go by the files' names, so those are held to their targets by id.
func (im *vaultImport) pinToFileNames(ctx context.Context) error {
	const atOnce = 500
	if !slices.ContainsFunc(im.manifest.Entries, func(each model.ExportedEntry) bool { return each.Title != nil }) {
		return nil
	}
	files := link.Vault{}
	for _, each := range im.manifest.Entries {
		files.Add(each.Path)
	}
	for some := range slices.Chunk(im.written, atOnce) {
		paths := map[uuid.UUID]string{}
		for _, each := range some {
			paths[each.id] = each.path
		}
		links, err := im.Call.DB.ListLinksOf(ctx, slices.Collect(maps.Keys(paths)))
		if err != nil {
			return err
		}
		var notes, targets []uuid.UUID
		var written []string
		for _, each := range links {
			if named := im.manifest.Entry(files.Find(each.Written, paths[each.NoteID])); named != nil && im.idOf(&named.ID) != nil {
				notes, written, targets = append(notes, each.NoteID), append(written, each.Written), append(targets, im.ids[named.ID])
			}
		}
		if err := im.Call.DB.PinFirst(ctx, notes, written, targets); err != nil {
			return err
		}
	}
	return nil
}
