package foldersync

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// touch has the next scan list a path's folder again.
func (f *Folder) touch(name string) {
	if f.isStale != nil {
		f.isStale[folderOf(name)], f.isStale[name] = true, true
	}
}

func (r *round) forget(name string) {
	delete(r.Files, name)
	delete(r.owners, name)
	r.touch(name)
}

// move renames a file or a folder, and all that the round knows by its path.
func (r *round) move(from, to string) error {
	r.step()
	if err := r.root.Rename(strings.TrimSuffix(from, "/"), strings.TrimSuffix(to, "/")); err != nil {
		return err
	}
	names := []string{from}
	if strings.HasSuffix(from, "/") {
		names = slices.DeleteFunc(slices.Collect(maps.Keys(r.owners)), func(name string) bool { return !strings.HasPrefix(name, from) })
	}
	for _, name := range names {
		owner, read, moved := r.owners[name], r.Files[name], to+name[len(from):]
		if r.forget(name); read != nil {
			r.Files[moved] = read
		}
		if r.blocked[name] {
			r.blocked[moved] = true
		}
		r.give(owner, moved)
		r.touch(moved)
	}
	return nil
}

// freeName returns a path like another that nothing has, as in "Plan (moving 2).md".
func (r *round) freeName(name, label string) string {
	const room = 200
	stem, suffix := strings.TrimSuffix(name, "/"), "/"
	if stem == name {
		suffix = path.Ext(name)
		stem = strings.TrimSuffix(name, suffix)
	}
	stem = strings.ToValidUTF8(stem[:min(len(stem), len(folderOf(name))+room)], "")
	for n := 1; ; n++ {
		free := fmt.Sprintf("%s (%s %d)%s", stem, label, n, suffix)
		_, fileErr := r.root.Lstat(strings.TrimSuffix(free, "/"))
		if _, folderErr := r.root.Lstat(strings.TrimSuffix(strings.TrimSuffix(free, suffix), "/")); fileErr != nil && folderErr != nil {
			return free
		}
	}
}

// moveAside leaves a file to no record, under a new name that it returns.
func (r *round) moveAside(name, label string) (string, error) {
	aside := r.freeName(name, label)
	r.step()
	err := r.root.Rename(name, aside)
	if err == nil {
		r.forget(name)
	}
	return aside, err
}

// isUnchanged reads a file again, to see if it has the content on which both sides last agreed.
func (r *round) isUnchanged(each *record, name string) bool {
	read, _, err := r.read(name)
	return err == nil && read.Digest == each.Base.Digest
}

// writeScratch returns the name of a new file that no editor sees, and that outlasts a power cut.
func (f *Folder) writeScratch(write func(io.Writer) error) (string, error) {
	name := scratchFolder + "/" + rand.Text()
	file, err := f.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return name, err
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = f.root.Remove(name)
	}
	return name, err
}

// replace puts a whole file in the place of a record's, or at a free path. It reports false if that has changed since it was read.
func (r *round) replace(each *record, scratch, name string) (bool, error) {
	defer func() { _, _ = r.root.Remove(scratch), r.root.Remove(scratch+path.Ext(name)) }()
	r.step()
	old, err := r.root.Lstat(name)
	if each.File == "" && err == nil || each.File != "" && (err != nil || !r.isUnchanged(each, name)) {
		return false, nil // it has been deleted
	} else if each.File == "" {
		return true, r.root.Rename(scratch, name)
	}
	// A second name keeps the old file, in case it is written in the instant before the rename.
	kept := scratch + path.Ext(name)
	isKept := r.root.Link(name, kept) == nil
	_ = r.root.Chmod(scratch, old.Mode().Perm()) // some file systems have no modes
	if err := r.root.Rename(scratch, name); err != nil || !isKept || r.isUnchanged(each, kept) {
		return err == nil, err
	}
	return false, r.root.Rename(kept, name)
}
