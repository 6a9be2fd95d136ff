package export

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Target is where a vault is written. Paths have slashes, and a folder comes before what is in it.
type Target interface {
	Folder(path string) error
	File(path string, modified time.Time, write func(io.Writer) error) error
	// IsExact is true if it takes any name, and keeps apart those that differ only in case.
	IsExact() bool
}

// Zip is a Target. It must be closed.
type Zip struct{ *zip.Writer }

// Folder implements Target.
func (z Zip) Folder(path string) error {
	_, err := z.CreateHeader(&zip.FileHeader{Name: path + "/", Modified: time.Now()})
	return err
}

// File implements Target.
func (z Zip) File(path string, modified time.Time, write func(io.Writer) error) error {
	to, err := z.CreateHeader(&zip.FileHeader{Name: path, Modified: modified, Method: zip.Deflate})
	if err != nil {
		return err
	}
	return write(to)
}

// IsExact implements Target.
func (Zip) IsExact() bool { return true }

// IntoZip lends a new file as a Target. If write fails, the file is removed.
func IntoZip(path string, write func(Target) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	target := Zip{zip.NewWriter(file)}
	if err := cmp.Or(write(target), target.Close(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// IntoFolder lends a folder that is empty or new as a Target. If write fails, the folder is left empty.
func IntoFolder(dir string, write func(Target) error) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if present, err := os.ReadDir(dir); err != nil {
		return err
	} else if len(present) > 0 {
		return fmt.Errorf("%s has files in it, and an export overwrites nothing; name a new or empty folder", dir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	target := &folder{root: root}
	if err = write(target); err != nil {
		for _, made := range slices.Backward(target.made) {
			err = errors.Join(err, root.Remove(made))
		}
	}
	return err
}

type folder struct {
	root *os.Root
	made []string
}

func (f *folder) Folder(path string) error {
	err := f.root.Mkdir(path, 0o755)
	if err == nil {
		f.made = append(f.made, path)
	}
	return err
}

func (f *folder) File(path string, modified time.Time, write func(io.Writer) error) error {
	to, err := f.root.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	f.made = append(f.made, path)
	return cmp.Or(write(to), to.Close(), f.root.Chtimes(path, modified, modified))
}

// IsExact asks the file system, about the first folder that was made.
func (f *folder) IsExact() bool {
	_, err := f.root.Stat(strings.ToUpper(f.made[0]))
	return err != nil && runtime.GOOS != "windows"
}
