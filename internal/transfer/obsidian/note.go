package obsidian

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/record/tree"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/vaultpath"
	"beryl/internal/transfer/importer"
)

// otherMarkdown are the endings of files that their owner would expect to become notes.
var otherMarkdown = []string{".markdown", ".mdown", ".mkd", ".mkdn", ".mdwn", ".mdx", ".rmd", ".qmd"}

// changedNote is a file that has changed since its note was made.
type changedNote struct {
	*entry
	origin importer.Origin
}

// take brings in a file: as a note if it can be one, and otherwise as it is. beside are the folders next to it.
func (im *vaultImport) take(ctx context.Context, in *folder, e *entry, beside map[string]*folder) error {
	title, isNote := vaultpath.TitleOf(e.Name)
	if slices.Contains(otherMarkdown, strings.ToLower(path.Ext(e.Name))) && e.exported == nil {
		return im.takeFile(ctx, in, e, "Only a file that ends in .md is a note, as in Obsidian. Rename it, and import again.")
	} else if !isNote {
		return im.takeFile(ctx, in, e, "")
	}
	body, flaw, err := im.readNote(e)
	if err != nil {
		return err
	}
	e.Digest = importer.Digest(body)
	origin, twin := im.OriginOf(&e.Item), beside[title+"/"]
	if flaw != "" || origin != nil && origin.Kind == model.KindFile || im.manifest.IsFile(e.exported) {
		return im.takeFile(ctx, in, e, flaw)
	}
	if twin != nil && twin.exported != nil && im.Project == nil && im.wouldStray(e, twin.exported.ProjectID) {
		twin = nil
	}
	if origin == nil && twin != nil {
		if origin, err = im.bareFolder(ctx, twin, e); err != nil {
			return err
		} else if origin != nil {
			im.changed = append(im.changed, changedNote{e, *origin})
			im.found(e, origin.RecordID, body, twin)
			return nil
		}
		e.exported = cmp.Or(e.exported, twin.exported)
	}
	if origin != nil {
		if im.HasNews(&e.Item, origin) {
			im.changed = append(im.changed, changedNote{e, *origin})
		}
		if !origin.Trashed {
			im.found(e, origin.RecordID, body, twin)
		}
		return nil
	}
	id, err := im.create(ctx, in, e, db.Note{Title: e.title(title), Body: body}, twin)
	if refusal, refused := errors.AsType[*fault.Error](err); refused && refusal.Reply.Field != nil && *refusal.Reply.Field == "body" {
		return im.takeFile(ctx, in, e, "Its "+refusal.Error())
	} else if err == nil {
		im.found(e, id, body, twin)
	}
	return err
}

// bareFolder returns the note that was made of a folder, if that has no text yet and so can take a file's.
func (im *vaultImport) bareFolder(ctx context.Context, f *folder, e *entry) (*importer.Origin, error) {
	origin := im.OriginOf(&f.Item)
	if origin == nil || origin.Trashed || im.wouldStray(e, origin.ProjectID) {
		return nil, nil //nolint:nilnil // there is none
	}
	stored, err := im.Call.DB.GetNote(ctx, origin.RecordID)
	if err != nil || stored.Body != "" {
		return nil, err
	}
	origin.Edited, origin.Latest = false, stored.Version
	return origin, nil
}

// readNote returns a file's text, or why it cannot be a note's.
func (im *vaultImport) readNote(e *entry) (body, flaw string, err error) {
	if e.size > int64(limit.NoteBody.Max) {
		return "", "It is over " + limit.NoteBody.Amount + ".", nil
	}
	content, err := fs.ReadFile(im.vault, e.path)
	if err != nil {
		return "", "", unreadable(err)
	} else if !vaultpath.IsText(content) {
		return "", "It is not UTF-8 text.", nil
	}
	return string(content), "", nil
}

// found notes that a file has a live note.
func (im *vaultImport) found(e *entry, id uuid.UUID, body string, twin *folder) {
	if im.match(e, id); twin != nil {
		twin.note = &id
	}
	if im.withTasks && markdown.MayHaveTaskLines(body) {
		im.withCheckboxes = append(im.withCheckboxes, id)
	}
}

// create adds a note. holds is the folder that it stands for, if any.
func (im *vaultImport) create(ctx context.Context, in *folder, e *entry, made db.Note, holds *folder) (uuid.UUID, error) {
	place, err := im.placeIn(ctx, in, e)
	if err != nil {
		return uuid.Nil, err
	}
	exported := optional.Or(model.ExportedEntry{}, e.exported)
	made.ID, made.ParentID, made.ProjectID = op.NewID(), place.Parent, place.Project
	made.Tags, made.CreatedAt, made.UpdatedAt = exported.Tags, e.created(), e.modified
	change := &record.Change{After: record.Notes.Of(&made)}
	if err := change.Derive(); err != nil {
		return uuid.Nil, err
	}
	im.waiting, im.waitingBytes = append(im.waiting, change), im.waitingBytes+len(made.Body)
	im.Created(&e.Item, made.ID, 1)
	im.match(e, made.ID)
	im.wrote(e, made.ID)
	if holds != nil {
		holds.note, holds.place, holds.depth = &made.ID, tree.Place{Parent: &made.ID, Project: made.ProjectID}, in.depth+1
	}
	if len(im.waiting) >= record.BatchSize || im.waitingBytes >= 2<<20 {
		err = im.store(ctx)
	}
	return made.ID, err
}

// overwrite gives a note a file's text, unless its own has been edited. It returns the version that results.
func (im *vaultImport) overwrite(ctx context.Context, origin importer.Origin, body string) (version int, err error) {
	before, err := record.Notes.Open(ctx, im.Call, origin.RecordID)
	if err != nil {
		return 0, err
	}
	untouched := !origin.Edited && before.Version == origin.Latest || bytes.Equal(importer.Digest(before.Body), origin.Digest)
	if !untouched && before.Body != body {
		return 0, importer.ErrEdited
	}
	after := before
	after.Body = body
	after, err = record.Notes.Update(ctx, im.Call, before, after)
	return after.Version, err
}

// takeChangedNotes looks only at a note's text for an edit, so one that has been moved or tagged still takes its file's changes.
func (im *vaultImport) takeChangedNotes(ctx context.Context) error {
	for _, each := range im.changed {
		body, flaw, err := im.readNote(each.entry)
		if each.Digest = importer.Digest(body); err == nil && flaw != "" {
			err = errChangedMeanwhile
		}
		version := 0
		if err == nil {
			version, err = im.overwrite(ctx, each.origin, body)
		}
		if err == nil {
			im.Updated(&each.Item, each.origin.RecordID, version)
			im.wrote(each.entry, each.origin.RecordID)
			err = im.Store(ctx)
		}
		if err := im.Refused(each.Label, err); err != nil {
			return err
		}
	}
	return nil
}
