package foldersync

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/rules/vaultpath"
)

const (
	stateFile     = vaultpath.OwnFolder + "/sync.state"
	lockFile      = vaultpath.OwnFolder + "/sync.lock"
	scratchFolder = vaultpath.OwnFolder + "/scratch"
	// trashFolder is Obsidian's own.
	trashFolder = ".trash"
)

// state is what a folder remembers. Without it, a sync pairs files with records by their paths and deletes nothing.
type state struct {
	WorkspaceID, ProjectID, Epoch uuid.UUID
	Cursor                        string
	Records                       map[uuid.UUID]*record
	// Files are those on disk as they were last read, by their paths.
	Files map[string]*content
	// Deleted has the notes that were last at some paths, so that a file which comes back is the same note.
	Deleted map[string]uuid.UUID
	// Homes has the projects of the paths at the top, also of those that are gone. A folder on disk does not show
	// who reads a note, so what is sent anew from such a path goes to the same project.
	Homes map[string]uuid.UUID
	// IsHalted is true once deleting has been refused, so that a restart does not go on with it.
	IsHalted bool
}

// record is a note or an attachment, on both sides.
type record struct {
	ID uuid.UUID
	// Remote is nil once the server no longer has it.
	Remote       *model.SyncEntry
	IsAttachment bool
	// File and Folder are its paths on disk, if it has them. Folder ends in a slash.
	File, Folder string
	// Parent and Name are the place on which both sides last agreed. A note's Name has no suffix.
	Parent uuid.UUID
	Name   string
	Base   base
	// Sent is the content of the last try to send it, whose answer may have been lost.
	Sent digest
}

// base is the content on which both sides last agreed. It is zero if they never have.
type base struct {
	Digest digest
	Sketch sketch
	// Version had that content at the server's time At. If a merge has passed it by, Text has it instead.
	Version int
	At      time.Time
	Text    []string
}

type digest [sha256.Size]byte

func (d digest) String() string { return hex.EncodeToString(d[:]) }

func digestOf(entry *model.SyncEntry) (d digest) {
	_, _ = hex.AppendDecode(d[:0:len(d)], []byte(entry.Sha256)) // one that is spoilt matches nothing
	return d
}

// path is that of its file, or else of its folder.
func (r *record) path() string { return cmp.Or(r.File, r.Folder) }

// agree notes that the server's content is the disk's, or is where that started from.
func (r *record) agree(sketch sketch) {
	r.Base, r.Sent = base{Digest: digestOf(r.Remote), Sketch: sketch, Version: r.Remote.Version, At: r.Remote.UpdatedAt}, digest{}
}

// stem returns its name on disk, as Name has it.
func (r *record) stem() string {
	name := path.Base(r.path())
	if title, isNote := vaultpath.TitleOf(name); isNote && r.File != "" && !r.IsAttachment {
		return title
	}
	return name
}

// folderOf returns "" at the top.
func folderOf(name string) string {
	folder, _ := path.Split(strings.TrimSuffix(name, "/"))
	return folder
}

func (f *Folder) load() error {
	stored, err := f.root.ReadFile(stateFile)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	} else if err == nil && gob.NewDecoder(bytes.NewReader(stored)).Decode(&f.state) != nil {
		f.Tell("The folder's sync state cannot be read, so this starts afresh. Nothing is deleted.")
		f.state = state{}
	}
	if project := optional.Or(uuid.Nil, f.Project); f.Cursor != "" && f.ProjectID != project {
		return fmt.Errorf("%s is in step with another --project; %s", f.Dir, startAfresh)
	} else if f.ProjectID = project; f.Records == nil {
		f.Records = map[uuid.UUID]*record{}
	}
	if f.Files == nil {
		f.Files = map[string]*content{}
	}
	if f.Homes == nil {
		f.Homes = map[string]uuid.UUID{}
	}
	if f.Deleted == nil {
		f.Deleted = map[string]uuid.UUID{}
	}
	return err
}

const startAfresh = "to start afresh, which deletes nothing, remove " + stateFile + " in it"

func (f *Folder) save() error {
	for _, each := range f.Records {
		if each.Remote == nil || each.Remote.ParentID != nil {
			continue
		} else if delete(f.Homes, each.path()); each.Remote.ProjectID != nil && each.path() != "" {
			f.Homes[each.path()] = *each.Remote.ProjectID
		}
	}
	scratch, err := f.writeScratch(func(to io.Writer) error {
		buffered := bufio.NewWriter(to)
		return cmp.Or(gob.NewEncoder(buffered).Encode(f.state), buffered.Flush())
	})
	if f.step(); err == nil {
		err = f.root.Rename(scratch, stateFile)
	}
	return err
}

func (f *Folder) rememberDeleted(each *record) {
	const most = 1000
	if len(f.Deleted) >= most {
		clear(f.Deleted)
	}
	if each.File != "" && !each.IsAttachment {
		f.Deleted[each.File] = each.ID
	}
}

// project is the nil id for none.
func (r *record) project() uuid.UUID {
	return optional.Or(uuid.Nil, optional.Or(model.SyncEntry{}, r.Remote).ProjectID)
}
