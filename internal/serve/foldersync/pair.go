package foldersync

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/text/unicode/norm"

	"beryl/internal/base/optional"
	"beryl/internal/base/textfold"
)

// round is one pass over both sides.
type round struct {
	*Folder
	// owners are the records of the paths on disk. One that is new there has no id yet.
	owners map[string]*record
	// missing are the records whose file or folder is gone, with the path that it had.
	missing map[*record]string
	blocked map[string]bool
	// clashes are the files that differ from the server's attachment of the same name.
	clashes  []*record
	outgoing []*change
	hasActed bool
}

// isBlocked reports whether a path, or a folder above it, cannot be used for now.
func (r *round) isBlocked(name string) bool {
	for ; name != "" && len(r.blocked) > 0; name = folderOf(name) {
		if r.blocked[name] {
			return true
		}
	}
	return false
}

// pair gives every path on disk its record: by the path itself, else as a rename, else as one of the server's that belongs there, else a new one.
func (r *round) pair() {
	r.plan()
	r.owners, r.missing, r.blocked = make(map[string]*record, len(r.Files)), map[*record]string{}, map[string]bool{}
	for _, listed := range r.folders {
		for _, name := range listed.blocked {
			r.blocked[name] = true
		}
	}
	// An attachment that the server has replaced is another record, so a changed file is new.
	maps.DeleteFunc(r.Records, func(_ uuid.UUID, each *record) bool {
		read := r.Files[each.File]
		return each.Remote == nil && (each.path() == "" || each.IsAttachment && read != nil && read.Digest != each.Base.Digest)
	})
	for _, each := range r.Records {
		if each.File != "" && (r.Files[each.File] != nil || r.isBlocked(each.File)) {
			r.owners[each.File] = each
		} else if each.File != "" || each.Folder != "" && r.folders[each.Folder] == nil && !r.isBlocked(each.Folder) {
			r.missing[each] = each.path()
		}
	}
	r.takeOwnWrites()
	movedFolders := r.findRenames()
	for _, each := range r.Records {
		// A note's folder stays its own only while its file is beside it.
		_, isMissing := r.missing[each]
		if isThere := r.folders[each.Folder] != nil || r.isBlocked(each.Folder); each.Folder != "" && !isMissing && isThere && (each.File == "" || folderFor(each.File) == each.Folder) {
			r.owners[each.Folder] = each
		} else if each.File != "" {
			each.Folder = ""
		}
	}
	r.pairIn("", nil, movedFolders, r.unplaced())
	for each, name := range r.missing {
		if parent := r.Records[each.Parent]; parent != nil && each.File != "" && r.isBlocked(parent.Folder+path.Base(name)) { // it went along with its folder
			r.give(each, parent.Folder+path.Base(name))
		}
	}
}

// folderFor returns the folder that a note's file stands for.
func folderFor(file string) string { return strings.TrimSuffix(file, path.Ext(file)) + "/" }

func (r *round) give(to *record, name string) {
	if strings.HasSuffix(name, "/") {
		to.Folder = name
	} else {
		to.File = name
	}
	r.owners[name] = to
	delete(r.missing, to)
}

// takeOwnWrites finds the files that are already where the server has them and as it has them, as after a run that was killed.
func (r *round) takeOwnWrites() {
	for _, place := range r.planned {
		each, read := r.Records[place.ID], r.Files[place.File]
		if read == nil || each.File == place.File || read.Digest != digestOf(each.Remote) && read.Digest != each.Base.Digest {
			continue
		}
		other, old := r.owners[place.File], r.Files[each.File]
		if other != nil && other.Base.Digest == read.Digest || r.owners[each.File] == each && old != nil && old.Sketch.resembles(each.Base.Sketch) {
			continue
		}
		if other != nil {
			r.missing[other] = other.File
		}
		if r.owners[each.File] == each {
			delete(r.owners, each.File)
		}
		r.give(each, place.File)
		r.adoptPlace(each)
	}
}

// adoptPlace notes that a record's place on disk is the server's.
func (r *round) adoptPlace(each *record) {
	each.Parent, each.Name = optional.Or(uuid.Nil, each.Remote.ParentID), each.stem()
}

// unplaced returns the server's records that have no file or no folder here, by their parents and the names that they would get.
func (r *round) unplaced() map[seat]*record {
	seats := map[seat]*record{}
	for _, place := range r.planned {
		each := r.Records[place.ID]
		for _, pair := range [][2]string{{each.File, place.File}, {each.Folder, place.Folder}} {
			if pair[0] == "" && pair[1] != "" {
				seats[r.seatOf(optional.Or(uuid.Nil, place.Parent), pair[1])] = each
			}
		}
	}
	return seats
}

type seat struct {
	parent uuid.UUID
	name   string
}

func (r *round) seatOf(parent uuid.UUID, name string) seat {
	if name = norm.NFC.String(name[len(folderOf(name)):]); !r.disk.TellsCaseApart {
		name = textfold.Case(name)
	}
	return seat{parent, name}
}

// pairIn goes on from the top down, since a path's record depends on that of its folder.
func (r *round) pairIn(in string, parent *record, movedFolders map[string]*record, seats map[seat]*record) {
	takeSeat := func(name string) *record {
		at := r.seatOf(optional.Or(record{}, parent).ID, name)
		each := seats[at]
		held := optional.Or(record{}, each)
		isTwin := held.File == "" && (held.Folder == "" || held.Folder == folderFor(name)) || held.File != "" && folderFor(held.File) == name
		if _, isMissing := r.missing[each]; each == nil || parent != nil && parent.ID == uuid.Nil || isMissing || !isTwin {
			return nil
		}
		delete(seats, at)
		if r.give(each, name); held.path() == "" {
			r.adoptPlace(each)
		}
		return each
	}
	listed, notes := r.folders[in], map[string]*record{}
	for _, name := range listed.files {
		if r.owners[name] == nil {
			if each := takeSeat(name); each != nil && each.IsAttachment && r.Files[name].Digest != digestOf(each.Remote) {
				r.clashes = append(r.clashes, each)
			} else if each != nil {
				each.Base = base{}
			}
		}
		if each := r.owners[name]; each != nil && !each.IsAttachment {
			notes[folderFor(name)] = each
		}
	}
	for _, name := range listed.folders {
		_, isMissing := r.missing[movedFolders[name]]
		switch {
		case r.owners[name] != nil:
		case isMissing:
			r.give(movedFolders[name], name)
		case takeSeat(name) != nil:
		case notes[name] != nil && notes[name].Folder == "" && r.holdsAny(name):
			r.give(notes[name], name)
		case notes[name] == nil && (r.holdsAny(name) || !r.folders[name].hasOthers && len(r.folders[name].folders) == 0):
			r.give(&record{}, name)
		}
	}
	for _, name := range listed.files {
		if twin := r.owners[folderFor(name)]; r.owners[name] == nil && r.Files[name].IsNote && twin != nil && twin.File == "" {
			r.give(twin, name)
			twin.Base = base{}
		} else if r.owners[name] == nil {
			r.give(&record{IsAttachment: !r.Files[name].IsNote}, name)
		}
	}
	for _, name := range listed.folders {
		if r.owners[name] != nil {
			r.pairIn(name, r.owners[name], movedFolders, seats)
		}
	}
}

// holdsAny is false of a folder with nothing in it but what sync leaves alone, as when the rest has been deleted elsewhere.
func (r *round) holdsAny(name string) bool {
	return len(r.folders[name].files) > 0 || slices.ContainsFunc(r.folders[name].folders, func(below string) bool {
		return r.holdsAny(below) || !r.folders[below].hasOthers && len(r.folders[below].folders) == 0
	})
}
