package foldersync

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/text/unicode/norm"

	"beryl/internal/base/optional"
	"beryl/internal/base/textfold"
	"beryl/internal/rules/vaultpath"
)

// apply makes the folder what the server has. It leaves a file that has changed since it was sent, and tells of one that it cannot write.
func (r *round) apply(ctx context.Context) error {
	r.plan()
	var emptied []string
	for _, each := range r.Records {
		place := r.places[each.ID]
		if isGone := each.Remote == nil; each.File != "" && (isGone || place != nil && place.File == "") {
			r.trash(each)
		}
	}
	var wanted []*record
	hasMoved := false
	for _, place := range r.planned {
		each, parent := r.Records[place.ID], r.Records[optional.Or(uuid.Nil, place.Parent)]
		if in := optional.Or(record{}, parent).Folder; (parent == nil || in != "") && !r.isBlocked(each.path()) && !r.isBlocked(in) {
			was := each.path()
			if err := r.place(each, place, in); err != nil {
				r.fail(cmp.Or(place.File, place.Folder), err)
			} else if place.File != "" && (each.File == "" || each.Base.Digest != digestOf(each.Remote)) {
				wanted = append(wanted, each)
			}
			hasMoved = hasMoved || was != "" && was != each.path()
		}
	}
	for id, each := range r.Records {
		if place := r.places[id]; each.Folder != "" && (each.Remote == nil || place != nil && place.Folder == "") && !r.isBlocked(each.Folder) {
			emptied, each.Folder = append(emptied, each.Folder), ""
		}
		if each.Remote == nil && each.path() == "" {
			delete(r.Records, id)
		}
	}
	r.removeFolders(emptied)
	if hasMoved { // or else, after a kill, the files that take their old paths would look like edits
		if err := r.save(); err != nil {
			return err
		}
	}
	return r.fetch(ctx, wanted)
}

// place moves a record's file and folder into another folder and under their planned names, and makes the folder if it has none.
func (r *round) place(each *record, place *vaultpath.Entry, in string) error {
	if each.File != "" && place.File != "" {
		if err := r.bring(each, &each.File, in+path.Base(place.File)); err != nil {
			return err
		}
	}
	if place.Folder != "" {
		if err := r.bring(each, &each.Folder, in+path.Base(place.Folder)+"/"); err != nil {
			return err
		}
	}
	if each.path() != "" {
		r.adoptPlace(each)
	}
	return nil
}

// bring moves one of a record's paths, which making way can change. A name keeps the form of accents that it has.
func (r *round) bring(each *record, from *string, to string) error {
	if *from == to || folderOf(*from) == folderOf(to) && norm.NFC.String(*from) == norm.NFC.String(to) {
		return nil
	} else if err := r.makeWay(each, to); err != nil {
		return err
	}
	was, err := *from, error(nil)
	if was == "" {
		r.step()
		err = r.root.MkdirAll(to, 0o755)
	} else if err = r.move(was, to); err == nil {
		r.tell("moved", was+" → "+to)
	}
	if r.touch(to); err == nil {
		r.give(each, to)
		r.hasActed = true
	}
	return err
}

// errNewFileInTheWay passes with the next round, which sends that file.
var errNewFileInTheWay = errors.New("a new file has that name")

// fail tells of a file that cannot be written.
func (r *round) fail(name string, err error) {
	if !errors.Is(err, errNewFileInTheWay) && !errors.Is(err, fs.ErrNotExist) { // or it has just been moved
		r.warn(name, reasonOf(err))
	}
}

// makeWay moves aside what has a path that a record is about to get, unless that is no record's.
func (r *round) makeWay(each *record, to string) error {
	name := strings.TrimSuffix(to, "/")
	if r.isBlocked(name) {
		return errors.New("a link, a placeholder or a file that cannot be read has that name")
	}
	there, err := r.root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	other := cmp.Or(r.owners[name], r.owners[name+"/"])
	for held, owner := range r.owners {
		if other != nil || r.disk.TellsCaseApart {
			break
		} else if textfold.Case(strings.TrimSuffix(held, "/")) == textfold.Case(name) {
			other = owner
		}
	}
	switch {
	case other == each:
		return nil
	case other == nil && there.IsDir() && name != to && each.Folder == "":
		return nil
	case other == nil && there.IsDir() && r.root.Remove(name) == nil:
		return nil
	case other == nil && there.IsDir():
		return errors.New("a folder that sync leaves alone has that name")
	case other == nil || other.ID == uuid.Nil:
		return errNewFileInTheWay
	}
	// A note's file and its folder keep one name.
	aside := r.freeName(other.path(), "moving")
	if other.File != "" && other.Folder != "" {
		err = r.move(other.Folder, folderFor(aside))
	}
	if err = cmp.Or(err, r.move(other.path(), aside)); err == nil {
		other.Name = other.stem()
	}
	return err
}

// trash leaves a file that has changed, which the next round sends.
func (r *round) trash(each *record) {
	name := each.File
	if r.isBlocked(name) || !r.isUnchanged(each, name) {
		return
	}
	to := trashFolder + "/" + name
	if _, err := r.root.Lstat(to); err == nil {
		to = r.freeName(to, "deleted")
	}
	r.step()
	if err := cmp.Or(r.root.MkdirAll(folderOf(to), 0o755), r.root.Rename(name, to)); err != nil {
		r.warn(name, reasonOf(err))
		return
	}
	if r.rememberDeleted(each); !r.isUnchanged(each, to) && r.root.Link(to, name) == nil { // it was written just then
		return
	}
	r.forget(name)
	each.File, each.Base, r.hasActed = "", base{}, true
	r.tell("trashed", name)
}

// removeFolders leaves one that holds anything but litter.
func (r *round) removeFolders(folders []string) {
	slices.Sort(folders)
	for _, name := range slices.Backward(folders) {
		entries, _ := fs.ReadDir(r.root.FS(), strings.TrimSuffix(name, "/"))
		for _, entry := range entries {
			if vaultpath.IsLitter(entry.Name()) {
				_ = r.root.Remove(name + entry.Name())
			}
		}
		r.step()
		_ = r.root.Remove(name)
		r.forget(name)
		r.hasActed = true
	}
}
