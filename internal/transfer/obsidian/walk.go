package obsidian

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/record"
	"beryl/internal/record/tree"
	"beryl/internal/rules/vaultpath"
	"beryl/internal/transfer/importer"
	"beryl/internal/transfer/manifest"
)

// entry is a file or a folder of the vault.
type entry struct {
	importer.Item
	// path is in the vault. That of the Item may be another.
	path     string
	size     int64
	modified time.Time
	exported *model.ExportedEntry
}

// folder is one that is being walked. Its note is looked up, or made, when something needs it.
type folder struct {
	*entry
	above *folder
	// note is its id, if it has one. depth counts the notes down to it, and is zero until place is known.
	note  *uuid.UUID
	place tree.Place
	depth int
}

func (im *vaultImport) walk(ctx context.Context) error {
	if err := im.walkFolder(ctx, &folder{entry: &entry{}}); err != nil {
		return err
	}
	return im.store(ctx)
}

func (im *vaultImport) store(ctx context.Context) error {
	if err := im.storeNotes(ctx); err != nil {
		return err
	}
	return im.Store(ctx)
}

func (im *vaultImport) storeNotes(ctx context.Context) error {
	notes := im.waiting
	im.waiting, im.waitingBytes = nil, 0
	if err := record.Save(ctx, im.Call, notes...); err != nil {
		return errors.Join(err, importer.ErrCannotGoOn)
	}
	return nil
}

// walkFolder takes the files first, so that a note can stand for the folder of its name.
func (im *vaultImport) walkFolder(ctx context.Context, in *folder) error {
	const atOnce = 500
	files, folders, err := im.list(in)
	if err != nil {
		return err
	}
	below := map[string]*folder{}
	for _, each := range folders {
		below[each.Name] = &folder{entry: each, above: in}
	}
	if err := im.recall(ctx, folders); err != nil {
		return err
	}
	for names := range slices.Chunk(files, atOnce) {
		some := im.describe(in, names)
		if err := im.recall(ctx, some); err != nil {
			return err
		}
		for _, each := range some {
			if err := im.Refused(each.Label, im.take(ctx, in, each, below)); err != nil {
				return err
			}
			im.filesDone++
			im.Progress(readingShare * min(1, float64(im.filesDone)/float64(im.files)))
		}
	}
	for _, each := range folders {
		if err := im.Refused(each.Label, im.enter(ctx, below[each.Name])); err != nil {
			return err
		}
	}
	return nil
}

// list returns the names of a folder's files, and its folders. It remarks on all else.
func (im *vaultImport) list(in *folder) (files []string, folders []*entry, err error) {
	all, err := fs.ReadDir(im.vault, path.Clean(in.path))
	if err != nil {
		return nil, nil, unreadable(err)
	}
	var inside []string
	for _, each := range all {
		switch name := each.Name(); {
		case im.isLitter(in.path + name):
		case !vaultpath.IsName(name):
			im.Remark(model.RemarkTypeSkipped, in.path+name, "Its name is not UTF-8, or is too long. Rename it and import again.")
		case each.Type().IsRegular():
			files = append(files, name)
		case !each.IsDir():
			im.Remark(model.RemarkTypeSkipped, in.path+name, "It is a symbolic link, or some other thing that is not a file.")
		case in.path+name == manifest.Folder:
		case vaultpath.IsHidden(name):
			im.Remark(model.RemarkTypeSkipped, in.path+name, "It is a dot-folder.")
		default:
			inside = append(inside, name+"/")
		}
	}
	return files, im.describe(in, inside), nil
}

// isLitter spares what an export lists, since somebody gave that its name.
func (im *vaultImport) isLitter(file string) bool {
	return vaultpath.IsLitter(path.Base(file)) && im.manifest.Entry(file) == nil && im.manifest.Entry(file+"/") == nil
}

func (im *vaultImport) describe(in *folder, names []string) (entries []*entry) {
	for _, name := range names {
		each := &entry{path: in.path + name}
		each.Item = importer.Item{Kind: model.KindNote, Path: each.path, Spellings: im.spellingsOf(each.path), Label: each.path, Name: name}
		info, err := fs.Stat(im.vault, path.Clean(each.path))
		if err != nil {
			im.Remark(model.RemarkTypeSkipped, each.Label, "%s", unreadable(err))
			continue
		}
		if each.size, each.modified = info.Size(), info.ModTime(); each.modified.Unix() < 0 || each.modified.After(time.Now()) {
			each.modified = time.Now()
		}
		each.exported = im.manifest.Entry(each.path)
		if exported := each.exported; exported != nil {
			each.Exported = &importer.Stamp{ID: exported.ID, Version: exported.Version, Digest: exported.Digest}
		}
		entries = append(entries, each)
	}
	return entries
}

func unreadable(err error) error {
	if failure, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		err = failure.Err
	}
	return fault.New(model.ErrorCodeInvalidArgument, "It cannot be read: %v.", err)
}

func (im *vaultImport) recall(ctx context.Context, entries []*entry) error {
	items := make([]*importer.Item, len(entries))
	for i, each := range entries {
		items[i] = &each.Item
	}
	return im.Recall(ctx, items...)
}

// match notes which record an entry of the manifest is.
func (im *vaultImport) match(e *entry, id uuid.UUID) {
	if e.exported != nil {
		im.ids[e.exported.ID] = id
	}
}

func (e *entry) created() time.Time {
	return optional.Or(e.modified, optional.Or(model.ExportedEntry{}, e.exported).CreatedAt)
}

// title is the one that an export had to change, or else the name's.
func (e *entry) title(named string) string {
	return optional.Or(named, optional.Or(model.ExportedEntry{}, e.exported).Title)
}
