package foldersync

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/text/unicode/norm"

	"beryl/gen/limit"
	"beryl/internal/base/optional"
	"beryl/internal/rules/vaultpath"
)

// change is what has happened on disk to one record.
type change struct {
	*record
	// parent is nil at the top.
	parent                       *record
	isEdited, isRenamed, isMoved bool
	// deleted is the path that it had, if it is gone.
	deleted string
	// home is the project that its content may come from, if it is new.
	home uuid.UUID

	// sent is the content that went, and text that of a note.
	sent *content
	text string
}

// movedAside marks a name that apply has given a file to make way for another.
var movedAside = regexp.MustCompile(` \(moving \d+\)(\.[^.]*)?$`)

// findOutgoing lists edits first, so that the server finds links as the editor has rewritten them. Then come
// new and moved records from the top down, and last deletes from the bottom up.
func (r *round) findOutgoing() {
	changes := map[*record]*change{}
	for name, each := range r.owners {
		if name != each.path() || r.isBlocked(name) || slices.Contains(r.clashes, each) {
			continue
		}
		if c := r.changeOf(each); c.isEdited || c.isRenamed || c.isMoved {
			changes[each] = c
		}
	}
	// What is new or edited brings back the folders above it, and a move alone does not beat a delete.
	maps.DeleteFunc(changes, func(each *record, c *change) bool { return each.ID != uuid.Nil && each.Remote == nil && !c.isEdited })
	for _, c := range slices.Collect(maps.Values(changes)) {
		for above := c.parent; above != nil && above.Remote == nil; above = changes[above].parent {
			if changes[above] == nil {
				changes[above] = r.changeOf(above)
			}
			changes[above].home = cmp.Or(changes[above].home, c.project())
		}
	}
	r.outgoing = slices.Collect(maps.Values(changes))
	var left uuid.UUID // a new file may be one that is gone, renamed and rewritten
	for each, name := range r.missing {
		if each.Remote == nil {
			delete(r.Records, each.ID)
		} else {
			r.outgoing, left = append(r.outgoing, &change{record: each, deleted: name}), cmp.Or(left, each.project())
		}
	}
	for _, c := range changes {
		c.home = cmp.Or(c.home, r.Homes[c.path()], left)
	}
	slices.SortFunc(r.outgoing, func(a, b *change) int {
		return cmp.Or(a.turn()-b.turn(), strings.Compare(a.path(), b.path()))
	})
}

func (c *change) turn() int {
	const deepest = 1 << 16
	depth := strings.Count(folderOf(c.path()), "/")
	switch {
	case c.deleted != "":
		return 3*deepest - depth
	case c.IsAttachment && c.isEdited:
		return 2 * deepest
	case c.Remote != nil && !c.isRenamed && !c.isMoved:
		return 0
	default:
		return 1 + depth
	}
}

func (r *round) changeOf(each *record) *change {
	c, read := &change{record: each, parent: r.owners[folderOf(each.path())]}, r.Files[each.File]
	if read != nil && each.Remote != nil && (digestOf(each.Remote) == read.Digest || digestOf(each.Remote) == each.Sent) {
		each.agree(read.Sketch)
	}
	if refused, isRefused := r.refused[each.path()]; isRefused && (read == nil || refused == read.Digest) && each.ID == uuid.Nil {
		return c
	} else if c.isEdited = read != nil && read.Digest != each.Base.Digest && read.Digest != refused; c.isEdited && !each.IsAttachment && !read.IsNote {
		r.warn(each.File, "It is no longer UTF-8 text of up to "+limit.NoteBody.Amount+", so Beryl keeps the note as it was.")
		c.isEdited = false
	}
	parent, place := optional.Or(record{}, c.parent).ID, optional.Or(vaultpath.Entry{}, r.places[each.ID])
	isSame := func(a, b string) bool { return a == b || norm.NFC.String(a) == norm.NFC.String(b) }
	planned := (&record{File: place.File, Folder: place.Folder, IsAttachment: each.IsAttachment}).stem()
	c.isRenamed = each.ID == uuid.Nil || !isSame(each.stem(), each.Name) && !isSame(each.stem(), planned) && !movedAside.MatchString(each.stem())
	c.isMoved = each.ID == uuid.Nil || parent != each.Parent || c.parent != nil && parent == uuid.Nil
	if gainsFile := c.isEdited && read.Stamp.Size == 0 && place.File == ""; gainsFile { // only its name says so
		c.isRenamed = true
	}
	return c
}

// guard stops a round that would delete many files on either side, unless the person says to go on. One that has been emptied counts too.
func (r *round) guard() error {
	const many = 25
	var held, here, there int
	for _, c := range r.outgoing {
		if read := r.Files[c.File]; c.deleted != "" && c.File != "" || c.isEdited && read.Stamp.Size == 0 && c.Remote != nil && c.Remote.Size > 0 {
			there++
		}
	}
	for _, each := range r.Records {
		if each.File != "" {
			held++
		}
		if read := r.Files[each.File]; each.Remote == nil && read != nil && read.Digest == each.Base.Digest {
			here++
		}
	}
	r.deletions = slices.DeleteFunc(r.deletions, func(at time.Time) bool { return time.Since(at) > time.Minute })
	isEmptied := there > 0 && len(r.Files) == 0
	if all := here + there; isEmptied || all > 0 && (r.IsHalted || all+len(r.deletions) > many) || there > 2 && 2*there > held {
		question := fmt.Sprintf("Of %d files, this would delete or empty %d in Beryl, and move %d to %s here.", held, there, here, trashFolder)
		if len(r.deletions) > 0 {
			question += fmt.Sprintf(" %d have gone in the last minute, and are in the trash.", len(r.deletions))
		}
		if r.IsHalted = !r.Confirm(question); r.IsHalted {
			return errors.Join(fmt.Errorf("%s Sync has stopped. See them with --dry-run, and go ahead with --allow-deletes; or %s", question, startAfresh), r.save())
		}
		r.deletions = nil
		return nil
	}
	r.IsHalted, r.deletions = false, append(r.deletions, slices.Repeat([]time.Time{time.Now()}, here+there)...)
	return nil
}

// tellPlan is all that a dry run does.
func (r *round) tellPlan() {
	isOutgoing := map[*record]bool{}
	for _, c := range r.outgoing {
		isOutgoing[c.record] = true
		r.tell(map[bool]string{true: "delete", false: "send"}[c.deleted != ""], c.path())
	}
	for _, place := range r.planned {
		switch each := r.Records[place.ID]; {
		case isOutgoing[each]:
		case each.path() != "" && (each.Parent != optional.Or(uuid.Nil, place.Parent) || path.Base(each.path()) != path.Base(cmp.Or(place.File, place.Folder))):
			r.tell("move", each.path()+" → "+cmp.Or(place.File, place.Folder))
		case each.path() == "" || place.File != "" && each.Base.Digest != digestOf(each.Remote):
			r.tell("fetch", cmp.Or(place.File, place.Folder))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.owners)) {
		if each := r.owners[name]; each.Remote == nil && each.ID != uuid.Nil && !isOutgoing[each] {
			r.tell("trash", name)
		}
	}
}
