package foldersync

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"time"

	"beryl/internal/rules/vaultpath"
)

// listing is what the folder holds besides Files.
type listing struct {
	// folders has what is directly in each, by its path. The top one is "".
	folders map[string]*folder
	// isStale has the folders to list again, or is nil for all.
	isStale map[string]bool
	// watch, if set, is told of each folder before it is listed.
	watch func(path string)
}

type folder struct {
	// files and folders are paths. blocked are those that are there and cannot be used for now, which is not the same as deleted.
	files, folders, blocked []string
	// hasOthers is true if it holds something that sync leaves alone.
	hasOthers bool
}

var (
	// passing are the names that editors, browsers and other sync tools give a file while they write it.
	passing     = regexp.MustCompile(`(?i)^(~\$|\.#|\.~lock\.|\.goutputstream-|\.syncthing\.|~syncthing~|#.*#$|4913$)|(~|\.(sw[a-p]|swx|tmp|temp|part|partial|crdownload|crswap|!sync|icloud)|___jb_(tmp|old)___)$`)
	placeholder = regexp.MustCompile(`^\.(.+)\.icloud$`)
)

func isPassing(name string) bool {
	if _, isNote := vaultpath.TitleOf(name); isNote && !strings.ContainsAny(name[:1], ".~") {
		return false // as nearly all are, and the pattern is slow
	}
	return vaultpath.IsLitter(name) || passing.MatchString(name)
}

// scanUntilSettled gives a file that has just gone or been emptied the time to come back.
func (f *Folder) scanUntilSettled(ctx context.Context) error {
	const emptiedFactor, mostLooks = 5, 10
	for range mostLooks {
		var graces time.Duration
		err := f.scan(func(isEmptied bool) {
			if graces = max(graces, 1); isEmptied {
				graces = emptiedFactor
			}
		})
		if err != nil || graces == 0 || f.DryRun {
			return err
		} else if err := sleep(ctx, graces*f.grace); err != nil {
			return err
		}
		f.isStale = nil // it may have been on its way to any folder
	}
	return nil
}

// scan brings the listing and Files up to date. It tells of each file that has gone, has been emptied or is being written.
func (f *Folder) scan(unsettled func(isEmptied bool)) error {
	here, err := f.root.Stat(".")
	if there, _ := os.Stat(f.Dir); err != nil || !os.SameFile(here, there) {
		return fmt.Errorf("%s has been moved, deleted or unmounted, so nothing more is synced", f.Dir)
	} else if _, err := f.root.Stat(lockFile); err != nil && !f.DryRun {
		return fmt.Errorf("%s has lost its folder %s, so nothing more is synced; start again, which deletes nothing", f.Dir, vaultpath.OwnFolder)
	}
	folders, present := map[string]*folder{}, make(map[string]bool, len(f.Files))
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		listed := f.folders[queue[0]]
		if listed == nil || f.isStale == nil || f.isStale[queue[0]] {
			if listed, err = f.list(queue[0], unsettled); err != nil {
				return err
			}
		}
		folders[queue[0]], queue = listed, append(queue, listed.folders...)
		for _, name := range listed.files {
			present[name] = true
		}
	}
	for name := range f.Files {
		if !present[name] {
			delete(f.Files, name)
			unsettled(false)
		}
	}
	f.hasNews = f.hasNews || !reflect.DeepEqual(folders, f.folders)
	f.folders, f.isStale = folders, map[string]bool{}
	return nil
}

func (f *Folder) list(in string, unsettled func(isEmptied bool)) (*folder, error) {
	if f.watch != nil {
		f.watch(in)
	}
	entries, err := os.ReadDir(filepath.Join(f.Dir, in))
	if err != nil && in == "" {
		return nil, err
	} else if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			f.warn(in, reasonOf(err))
		}
		return &folder{blocked: []string{in}, hasOthers: true}, nil
	}
	listed := &folder{}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case vaultpath.IsLitter(name), entry.IsDir() && vaultpath.IsHidden(name), !entry.IsDir() && isPassing(name):
			if listed.hasOthers = true; placeholder.MatchString(name) {
				listed.blocked = append(listed.blocked, in+placeholder.ReplaceAllString(name, "$1"))
			}
		case !vaultpath.IsName(name) || strings.Trim(name, ". ") == "":
			listed.hasOthers = true
			f.warn(strings.ToValidUTF8(in+name, "?"), "Its name is not UTF-8, is blank, or is too long. Rename it.")
		case entry.IsDir():
			listed.folders = append(listed.folders, in+name+"/")
		case entry.Type().IsRegular() && f.look(in+name, unsettled):
			listed.files = append(listed.files, in+name)
		default:
			listed.blocked, listed.hasOthers = append(listed.blocked, in+name, in+name+"/"), true
		}
	}
	return listed, nil
}

// look reads a file unless its stamp is the same, and reports whether it can be used.
func (f *Folder) look(name string, unsettled func(isEmptied bool)) bool {
	known := f.Files[name]
	if now, err := stampOf(filepath.Join(f.Dir, name)); err == nil && known != nil && known.Stamp == now {
		return true
	}
	read, _, err := f.read(name)
	switch {
	case errors.Is(err, errStillWritten), errors.Is(err, fs.ErrNotExist):
		unsettled(false)
	case err != nil:
		f.warn(name, reasonOf(err))
	case known != nil && known.Stamp.Size > 0 && read.Stamp.Size == 0:
		unsettled(true)
	}
	if err == nil {
		f.Files[name], f.hasNews = read, f.hasNews || known == nil || known.Digest != read.Digest
	}
	return err == nil
}

// reasonOf leaves out the path, which the line has already.
func reasonOf(err error) string {
	if failure, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		return failure.Err.Error()
	}
	return err.Error()
}
