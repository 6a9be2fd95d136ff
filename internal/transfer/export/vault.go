package export

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/feature/file"
	"beryl/internal/rules/vaultpath"
	"beryl/internal/transfer/importer"
	"beryl/internal/transfer/manifest"
)

// entry is a note or a file, and its place in the vault.
type entry struct {
	db.ListVaultRow
	at     *vaultpath.Entry
	digest []byte
}

// plan returns the records with every folder before what is in it.
func plan(rows []db.ListVaultRow, isExact bool) (planned []*entry) {
	byID, places := map[uuid.UUID]db.ListVaultRow{}, make([]*vaultpath.Entry, len(rows))
	for i, row := range rows {
		byID[row.ID], places[i] = row, &vaultpath.Entry{
			ID: row.ID, Parent: row.ParentID, Title: row.Title, Names: row.Names,
			IsAttachment: row.Kind == model.KindFile, IsEmpty: row.Size == 0, IsLinked: row.EmptyAndLinked, WasFolder: row.WasFolder,
		}
	}
	for _, at := range vaultpath.Plan(places, vaultpath.Disk{TakesAnyName: isExact, TellsCaseApart: isExact}) {
		planned = append(planned, &entry{ListVaultRow: byID[at.ID], at: at})
	}
	return planned
}

func (ex *exporter) writeVault(ctx context.Context) error {
	rows, err := ex.call.DB.ListVault(ctx, ex.ProjectID)
	if err != nil {
		return err
	}
	entries := plan(rows, ex.To.IsExact())
	var notes, files []*entry
	for _, each := range entries {
		if each.at.Renamed {
			ex.anyRenamed = true
			ex.summary.Remarks = append(ex.summary.Remarks, fmt.Sprintf("%q is written as %s", each.Title, each.path()))
		}
		if each.at.Folder != "" {
			if err := ex.To.Folder(strings.TrimSuffix(each.at.Folder, "/")); err != nil {
				return err
			}
		}
		switch {
		case each.Kind == model.KindFile:
			files = append(files, each)
		case each.at.File != "":
			notes = append(notes, each)
		}
	}
	ex.summary.Notes, ex.summary.Files, ex.summary.Folders = len(notes), len(files), len(entries)-len(notes)-len(files)
	if err := ex.writeNotes(ctx, notes, newIndex(entries)); err != nil {
		return err
	}
	for _, each := range files {
		content := file.NewContent(each.Size, func(start int) ([]byte, error) {
			return ex.call.DB.GetFileChunk(ctx, ex.call.Caller.WorkspaceID, each.ID, start)
		})
		if err := ex.write(each, content); err != nil {
			return err
		}
	}
	if err := ex.writeEntries(manifest.NotesFile, model.KindNote, entries); err != nil {
		return err
	}
	return ex.writeEntries(manifest.FilesFile, model.KindFile, entries)
}

func (e *entry) path() string { return cmp.Or(e.at.File, e.at.Folder) }

func (ex *exporter) write(e *entry, content io.Reader) error {
	return ex.To.File(e.at.File, e.UpdatedAt, func(to io.Writer) error {
		digest := sha256.New()
		_, err := io.Copy(io.MultiWriter(to, digest), content)
		e.digest = digest.Sum(nil)
		return err
	})
}

func (ex *exporter) writeNotes(ctx context.Context, notes []*entry, ix index) error {
	const mostNotes, mostBytes = 500, 4 << 20
	for len(notes) > 0 {
		var ids []uuid.UUID
		for size := 0; len(notes) > 0 && len(ids) < mostNotes && size < mostBytes; notes = notes[1:] {
			ids, size = append(ids, notes[0].ID), size+notes[0].Size
		}
		bodies, err := ex.call.DB.ListBodies(ctx, ids)
		for _, each := range bodies {
			if err == nil {
				err = ex.writeNote(ctx, ix.byID[each.ID], each, ix)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeNote keeps the bytes of an imported file that is untouched and at its own path, even if a link in it then breaks.
func (ex *exporter) writeNote(ctx context.Context, note *entry, stored db.ListBodiesRow, ix index) (err error) {
	ex.call.MayShow(model.KindNote, note.ID, note.Version)
	body, digest := stored.Body, importer.Digest(stored.Body)
	isOriginal := !note.at.Displaced && slices.ContainsFunc(stored.Imported, func(imported []byte) bool { return bytes.Equal(imported, digest) })
	var names map[string]string
	if strings.Contains(body, "[") && (!isOriginal || ex.anyRenamed) {
		if names, err = ix.astray(ctx, ex.call, note, isOriginal); err != nil {
			return err
		}
	}
	unspelt := slices.Sorted(maps.Keys(names))
	if len(names) > 0 && !isOriginal {
		body, unspelt = respell(body, names)
	}
	for _, key := range unspelt {
		ex.summary.Remarks = append(ex.summary.Remarks, fmt.Sprintf("%s keeps its link to %q, which is written as %s", note.at.File, key, names[key]))
	}
	return ex.write(note, strings.NewReader(body))
}

func (ex *exporter) writeEntries(name string, kind model.Kind, entries []*entry) error {
	return ex.writeList(name, func(list *manifest.List) error {
		for _, each := range entries {
			if each.Kind != kind {
				continue
			}
			exported := model.ExportedEntry{
				ID: each.ID, Path: each.path(), ProjectID: each.ProjectID, Tags: each.Tags, Version: &each.Version,
				CreatedAt: new(ex.call.Local(each.CreatedAt)), Digest: optional.UnlessZero(hex.EncodeToString(each.digest)),
			}
			if each.at.Renamed {
				exported.Title = &each.Title
			}
			list.Add(exported)
		}
		return nil
	})
}
