package obsidian

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/record"
	"beryl/internal/record/link"
)

// wrote notes that a note has taken its text from a file.
func (im *vaultImport) wrote(e *entry, id uuid.UUID) {
	if len(im.manifest.Entries) > 0 {
		im.written = append(im.written, page{e, id})
	}
}

// bindToFileNames is for an export that had to change some names. Its records have their titles back,
// while its links go by the files' names, so those get their targets by id.
func (im *vaultImport) bindToFileNames(context.Context) error {
	if !slices.ContainsFunc(im.manifest.Entries, func(each model.ExportedEntry) bool { return each.Title != nil }) {
		return nil
	}
	files, paths := link.Vault{}, map[uuid.UUID]string{}
	for _, each := range im.manifest.Entries {
		files.Add(each.Path)
	}
	for _, each := range im.written {
		paths[each.id] = each.path
	}
	links := record.Links(im.Call)
	links.EachAdded(func(note uuid.UUID, key string) {
		if named := im.manifest.Entry(files.Find(key, paths[note])); named != nil && im.idOf(&named.ID) != nil {
			links.Give(note, key, im.ids[named.ID])
		}
	})
	return nil
}
