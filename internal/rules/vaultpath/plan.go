// Package vaultpath is the one mapping between records and the paths of a vault, for imports, exports and sync.
package vaultpath

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/internal/base/optional"
	"beryl/internal/base/textfold"
)

// Entry is a note or a file, and its place in a vault.
type Entry struct {
	ID     uuid.UUID
	Parent *uuid.UUID
	Title  string
	// Names are those that it came from a disk under. A folder's ends in a slash.
	Names []string
	// IsAttachment is false of a note. IsLinked matters only of one that is empty.
	IsAttachment, IsEmpty, IsLinked, WasFolder bool

	// File and Folder are its paths, which Plan sets. A note may have both. Folder ends in a slash.
	File, Folder string
	// Renamed is true if its name is not its title, and Displaced if that holds for it or a folder above it.
	Renamed, Displaced bool

	children []*Entry
}

// Disk is what a file system can hold.
type Disk struct{ TakesAnyName, TellsCaseApart bool }

// Plan gives each of some entries, which are oldest first, its paths. It returns them with every folder
// before what is in it. One whose parent is missing goes to the top.
func Plan(entries []*Entry, disk Disk) (planned []*Entry) {
	byID, top := make(map[uuid.UUID]*Entry, len(entries)), &Entry{}
	for _, each := range entries {
		byID[each.ID] = each
	}
	for _, each := range entries {
		parent := cmp.Or(byID[optional.Or(uuid.Nil, each.Parent)], top)
		parent.children = append(parent.children, each)
	}
	planned = []*Entry{top}
	for i := 0; i < len(planned); i++ {
		planned[i].nameChildren(disk)
		planned = append(planned, planned[i].children...)
	}
	return planned[1:]
}

// shape returns the suffix of its file, if it has one, and whether it has a folder.
// An empty note that only holds others is a folder alone, unless that would break a link.
func (e *Entry) shape() (suffix *string, hasFolder bool) {
	if e.IsAttachment {
		return new(""), false
	}
	hasFolder = len(e.children) > 0 || e.WasFolder
	if !e.IsEmpty || !hasFolder || e.IsLinked && !e.WasFolder {
		suffix = new(NoteSuffix)
	}
	for _, name := range e.Names {
		if strings.HasSuffix(name, "/") {
			hasFolder = true
		} else {
			suffix = new(path.Ext(name))
		}
	}
	return suffix, hasFolder
}

// keepsName reports whether it still has the name that it was imported under, and a vault can hold that.
func (e *Entry) keepsName() bool {
	hidesChildren := len(e.children) > 0 && IsHidden(e.Title)
	if hidesChildren || strings.ContainsAny(e.Title, `\/`) || strings.Trim(e.Title, ".") == "" {
		return false
	}
	return slices.ContainsFunc(e.Names, func(name string) bool {
		stem, isFolder := strings.CutSuffix(name, "/")
		if !e.IsAttachment && !isFolder {
			stem = strings.TrimSuffix(name, path.Ext(name))
		}
		return stem == e.Title && len(e.Title+NoteSuffix) <= longestName
	})
}

// nameChildren lets imported names choose first, then titles that are safe as they are, each oldest first.
func (e *Entry) nameChildren(disk Disk) {
	if len(e.children) == 0 {
		return
	}
	taken, folded := map[string]bool{OwnFolder: true}, map[string]bool{OwnFolder: true}
	claim := func(child *Entry, name string, isTaken func(string) bool) bool {
		suffix, hasFolder := child.shape()
		if suffix != nil && isTaken(name+*suffix) || hasFolder && isTaken(name) {
			return false
		}
		if suffix != nil {
			child.File, taken[name+*suffix], folded[textfold.Case(name+*suffix)] = e.Folder+name+*suffix, true, true
		}
		if hasFolder {
			child.Folder, taken[name], folded[textfold.Case(name)] = e.Folder+name+"/", true, true
		}
		child.Renamed = name != child.Title
		child.Displaced = child.Renamed || e.Displaced
		return true
	}
	isTaken, looksTaken := func(name string) bool { return taken[name] }, func(name string) bool { return folded[textfold.Case(name)] }
	claimSafe := func(child *Entry) bool {
		return child.safeName(1) == child.Title && claim(child, child.Title, looksTaken)
	}
	claimImported := func(child *Entry) bool {
		switch {
		case !child.keepsName() || !disk.TakesAnyName && child.safeName(1) != child.Title:
			return false
		case disk.TellsCaseApart:
			return claim(child, child.Title, isTaken)
		default:
			return claim(child, child.Title, looksTaken)
		}
	}
	waiting := slices.DeleteFunc(slices.DeleteFunc(slices.Clone(e.children), claimImported), claimSafe)
	tried := map[string]int{}
	for _, child := range waiting {
		first := textfold.Case(child.safeName(1))
		for tried[first]++; !claim(child, child.safeName(tried[first]), looksTaken); {
			tried[first]++
		}
	}
}

// longestName is in bytes.
const longestName = 255

var (
	// Windows forbids the first of these, and a link cannot spell the rest.
	unsafeSigns = regexp.MustCompile(` *[\\/:*?"<>|#^\[\]\p{Cc}][\\/:*?"<>|#^\[\]\p{Cc} ]*`)
	reserved    = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// safeName is a name that every system takes, for the nth record that would have it.
func (e *Entry) safeName(n int) string {
	const longestExtension, room = 16, 30
	stem, extension := e.Title, ""
	if found := path.Ext(stem); e.IsAttachment && len(found) > 1 && len(found) < min(len(stem), longestExtension) && !unsafeSigns.MatchString(found) {
		stem, extension = strings.TrimSuffix(stem, found), found
	}
	stem = unsafeSigns.ReplaceAllString(stem, " ")
	stem = cmp.Or(strings.Trim(strings.ToValidUTF8(stem[:min(len(stem), longestName-room)], ""), ". "), "Untitled")
	if stem = reserved.ReplaceAllString(stem, "${1}_$2"); n > 1 {
		stem += fmt.Sprint(" ", n)
	}
	return stem + extension
}

// NameOf is the name that a note's title gets on disk if nothing else has it, without .md.
func NameOf(title string) string { return (&Entry{Title: title}).safeName(1) }
