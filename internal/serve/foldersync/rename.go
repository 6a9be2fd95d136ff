package foldersync

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"beryl/internal/base/textfold"
)

// findRenames pairs the files that are gone with those that are new. It returns, by their new paths, the folders that have moved.
func (r *round) findRenames() map[string]*record {
	if len(r.missing) == 0 {
		return nil
	}
	var gone []*record
	folders := map[string]*record{}
	for each, name := range r.missing {
		if each.File == "" {
			folders[name] = each
		} else {
			gone = append(gone, each)
		}
	}
	slices.SortFunc(gone, func(a, b *record) int { return strings.Compare(a.File, b.File) })
	var fresh []string
	for name := range r.Files {
		if r.owners[name] == nil {
			fresh = append(fresh, name)
		}
	}
	slices.Sort(fresh)
	votes := map[[2]string]int{}
	moved := func(each *record, to string) {
		for from, into := folderOf(each.File), folderOf(to); from != "" && into != ""; from, into = folderOf(from), folderOf(into) {
			if votes[[2]string{from, into}]++; path.Base(from) != path.Base(into) {
				break
			}
		}
		r.give(each, to)
	}
	nameOf := func(name string) string { return textfold.Case(path.Base(name)) }
	for _, key := range []func(name string, read digest) string{
		func(name string, _ digest) string { return textfold.Case(name) },
		func(name string, read digest) string { return nameOf(name) + string(read[:]) },
		func(_ string, read digest) string { return string(read[:]) },
	} {
		r.pairBy(gone, fresh, key, func(*record, *content) bool { return true }, moved)
	}
	isAlike := func(each *record, read *content) bool { return each.Base.Sketch.resembles(read.Sketch) }
	r.pairBy(gone, fresh, func(name string, _ digest) string { return nameOf(name) }, isAlike, moved)
	r.pairBy(gone, fresh, func(string, digest) string { return "" }, isAlike, moved)

	movedFolders, isPlaced := map[string]*record{}, map[string]bool{}
	for _, move := range slices.SortedFunc(maps.Keys(votes), func(a, b [2]string) int { return cmp.Or(votes[b]-votes[a], slices.Compare(a[:], b[:])) }) {
		if from, into := move[0], move[1]; folders[from] != nil && !isPlaced[from] && movedFolders[into] == nil {
			movedFolders[into], isPlaced[from] = folders[from], true
		}
	}
	return movedFolders
}

// pairBy pairs in order those that have the same key and fit each other. It tries only so many for each.
func (r *round) pairBy(gone []*record, fresh []string, key func(string, digest) string, fits func(*record, *content) bool, moved func(*record, string)) {
	const mostTries = 1000
	waiting := map[string][]*record{}
	for _, each := range gone {
		if _, isMissing := r.missing[each]; isMissing {
			waiting[key(each.File, each.Base.Digest)] = append(waiting[key(each.File, each.Base.Digest)], each)
		}
	}
	for _, name := range fresh {
		if r.owners[name] != nil || len(waiting) == 0 {
			continue
		}
		read := r.Files[name]
		same := waiting[key(name, read.Digest)]
		if at := slices.IndexFunc(same[:min(len(same), mostTries)], func(each *record) bool { return each.IsAttachment != read.IsNote && fits(each, read) }); at >= 0 {
			moved(same[at], name)
			same[at] = same[0]
			waiting[key(name, read.Digest)] = same[1:]
		}
	}
}
