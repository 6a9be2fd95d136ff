package foldersync

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"hash/crc32"
	"io"
	"path"
	"path/filepath"
	"slices"
	"time"

	"beryl/gen/limit"
	"beryl/internal/base/fault"
	"beryl/internal/rules/vaultpath"
)

// content is what a file held when it was read.
type content struct {
	Stamp  stamp
	Digest digest
	Sketch sketch
	// IsNote is true if its name and its bytes can be a note's.
	IsNote bool
}

// stamp is only ever compared with the same file's, so a wrong clock does no harm.
type stamp struct{ Size, Changed int64 }

// sketch has the lowest hashes of a text's words, by which it is known again after a rename and an edit.
type sketch [8]uint32

func sketchOf(text []byte) (lowest sketch) {
	kept := lowest[:0]
	for word := range bytes.FieldsSeq(text) {
		hash := crc32.ChecksumIEEE(word) | 1
		if at, isKnown := slices.BinarySearch(kept, hash); !isKnown && at < len(lowest) {
			kept = slices.Insert(kept[:min(len(kept), len(lowest)-1)], at, hash)
		}
	}
	return lowest
}

// resembles reports whether two texts share most of their words.
func (s sketch) resembles(other sketch) bool {
	shared, all := 0, 0
	for i, hash := range s {
		if hash != 0 && slices.Contains(other[:], hash) {
			shared++
		}
		if hash != 0 || other[i] != 0 {
			all++
		}
	}
	return 3*shared >= 2*all && shared > 0
}

var errStillWritten = errors.New("it is still being written")

// read returns a file's content, and its text if it is a note.
func (f *Folder) read(name string) (read *content, text []byte, err error) {
	read = &content{}
	if read.Stamp, err = stampOf(filepath.Join(f.Dir, name)); err != nil {
		return nil, nil, err
	} else if read.Stamp.Size > int64(limit.File.Max) {
		return nil, nil, fault.Over("", limit.File, "It stays only here.")
	}
	file, err := f.root.Open(name)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	hash, whole := sha256.New(), &bytes.Buffer{}
	if _, read.IsNote = vaultpath.TitleOf(path.Base(name)); read.IsNote && read.Stamp.Size <= int64(limit.NoteBody.Max) {
		whole.Grow(int(read.Stamp.Size) + bytes.MinRead)
		_, err = whole.ReadFrom(file)
		hash.Write(whole.Bytes())
	} else {
		read.IsNote = false
		_, err = io.Copy(hash, file)
	}
	if hash.Sum(read.Digest[:0]); read.IsNote && !f.flawed[read.Digest] && vaultpath.IsText(whole.Bytes()) {
		read.Sketch = sketchOf(whole.Bytes())
	} else {
		read.IsNote = false
	}
	if after, _ := stampOf(filepath.Join(f.Dir, name)); err == nil && after != read.Stamp {
		err = errStillWritten
	}
	// Some file systems keep time in steps of two seconds, so a second write within one would leave the same stamp.
	if time.Since(time.Unix(0, read.Stamp.Changed)).Abs() < 2*time.Second {
		read.Stamp.Changed = 0
	}
	return read, whole.Bytes(), err
}
