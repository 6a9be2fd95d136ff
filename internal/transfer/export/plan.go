package export

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/base/textfold"
	"beryl/internal/transfer/manifest"
)

const noteSuffix = ".md"

// entry is a note or a file, and its place in the vault.
type entry struct {
	db.ListVaultRow
	children []*entry
	// file and folder are its paths. A note may have both.
	file, folder string
	// renamed is true if its name is not its title, and displaced if that holds for it or a folder above it.
	renamed, displaced bool
	digest             []byte
}

// plan gives each record its paths, and returns them with every folder before what is in it.
// Unless the target is exact, even the names that came from an import have to be safe ones.
func plan(rows []db.ListVaultRow, exact bool) (planned []*entry) {
	byID, top := map[uuid.UUID]*entry{}, &entry{}
	for _, row := range rows {
		byID[row.ID] = &entry{ListVaultRow: row}
	}
	for _, row := range rows {
		parent := cmp.Or(byID[optional.Or(uuid.Nil, row.ParentID)], top)
		parent.children = append(parent.children, byID[row.ID])
	}
	planned = []*entry{top}
	for i := 0; i < len(planned); i++ {
		planned[i].nameChildren(exact)
		planned = append(planned, planned[i].children...)
	}
	return planned[1:]
}

// shape returns the suffix of its file, if it has one, and whether it has a folder.
// An empty note that only holds others is a folder alone, unless that would break a link.
func (e *entry) shape() (suffix *string, hasFolder bool) {
	if e.Kind == model.KindFile {
		return new(""), false
	}
	hasFolder = len(e.children) > 0 || e.WasFolder
	if e.Size > 0 || !hasFolder || e.EmptyAndLinked && !e.WasFolder {
		suffix = new(noteSuffix)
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
func (e *entry) keepsName() bool {
	hidesChildren := len(e.children) > 0 && strings.HasPrefix(e.Title, ".")
	if hidesChildren || strings.Contains(e.Title, `\`) {
		return false
	}
	return slices.ContainsFunc(e.Names, func(name string) bool {
		stem, isFolder := strings.CutSuffix(name, "/")
		if e.Kind == model.KindNote && !isFolder {
			stem = strings.TrimSuffix(name, path.Ext(name))
		}
		return stem == e.Title && len(e.Title+noteSuffix) <= longestName
	})
}

// nameChildren lets imported names choose first, then titles that are safe as they are, each oldest first.
func (e *entry) nameChildren(exact bool) {
	if len(e.children) == 0 {
		return
	}
	taken, folded := map[string]bool{manifest.Folder: true}, map[string]bool{manifest.Folder: true}
	claim := func(child *entry, name string, isTaken func(string) bool) bool {
		suffix, hasFolder := child.shape()
		if suffix != nil && isTaken(name+*suffix) || hasFolder && isTaken(name) {
			return false
		}
		if suffix != nil {
			child.file, taken[name+*suffix], folded[textfold.Case(name+*suffix)] = e.folder+name+*suffix, true, true
		}
		if hasFolder {
			child.folder, taken[name], folded[textfold.Case(name)] = e.folder+name+"/", true, true
		}
		child.renamed = name != child.Title
		child.displaced = child.renamed || e.displaced
		return true
	}
	isTaken, looksTaken := func(name string) bool { return taken[name] }, func(name string) bool { return folded[textfold.Case(name)] }
	claimSafe := func(child *entry) bool {
		return child.safeName(1) == child.Title && claim(child, child.Title, looksTaken)
	}
	claimImported := func(child *entry) bool {
		if exact {
			return child.keepsName() && claim(child, child.Title, isTaken)
		}
		return child.keepsName() && claimSafe(child)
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
func (e *entry) safeName(n int) string {
	const longestExtension, room = 16, 30
	stem, extension := e.Title, ""
	if found := path.Ext(stem); e.Kind == model.KindFile && len(found) > 1 && len(found) < min(len(stem), longestExtension) && !unsafeSigns.MatchString(found) {
		stem, extension = strings.TrimSuffix(stem, found), found
	}
	stem = unsafeSigns.ReplaceAllString(stem, " ")
	stem = cmp.Or(strings.Trim(strings.ToValidUTF8(stem[:min(len(stem), longestName-room)], ""), ". "), "Untitled")
	if stem = reserved.ReplaceAllString(stem, "${1}_$2"); n > 1 {
		stem += fmt.Sprint(" ", n)
	}
	return stem + extension
}
