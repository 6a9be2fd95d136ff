package link

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/base/optional"
	"beryl/internal/op"
)

// candidate is a note or a file: a link's target, or the note that a link is in.
type candidate struct {
	db.ListLinkCandidatesRow
	// folder is the PathKey of its folders, and project is the nil id for none.
	folder  string
	project uuid.UUID
	// isSeen is true if the caller sees its project.
	isSeen bool
}

// isLive is false for nil, which is a record that has been erased.
func (c *candidate) isLive() bool { return c != nil && !c.IsTrashed && !c.IsBareImport }

// match is one of the names that a candidate answers to.
type match struct {
	*candidate
	// under is its folder, or "" for an alias.
	under, key string
	isAlias    bool
}

func (c *candidate) matches() []match {
	all := []match{{c, c.folder, Key(c.Title), false}}
	if full := fullKey(c.Title); full != all[0].key { // [[Readme.md]] means "Readme" before "Readme.md"
		all = []match{{c, c.folder, all[0].key, true}, {c, c.folder, full, false}}
	}
	for _, alias := range c.Aliases {
		all = append(all, match{c, "", Key(alias), true})
	}
	return all
}

func (m match) path() string { return m.under + "/" + m.key }

// answers reports whether sought is an end of the path that holds the whole title. So [[IP]] does not name "TCP/IP".
func (m match) answers(sought string) bool {
	return len(sought) >= len(m.key) && (m.path() == sought || strings.HasSuffix(m.path(), "/"+sought))
}

// isNamedBy reports whether a link's key in a note could mean the candidate, even if another would win.
func (c *candidate) isNamedBy(key string, from *candidate) bool {
	sought := soughtBy(key, from.folder)
	return slices.ContainsFunc(c.matches(), func(m match) bool { return m.answers(sought) })
}

// candidates are all that answer to some names, and some more by their ids.
type candidates struct {
	byID map[uuid.UUID]*candidate
	// bySought has each match under its whole path, and under each end of that.
	bySought map[string][]match
	leaders  map[string][]match
}

// scope is a workspace as one caller sees it.
type scope struct {
	queries   *db.Queries
	workspace uuid.UUID
	sees      func(context.Context, *uuid.UUID) (bool, error)
}

func scopeOf(call *op.Call) scope { return scope{call.Privileged, call.Caller.WorkspaceID, call.Sees} }

func (s scope) load(ctx context.Context, names map[string]bool, ids map[uuid.UUID]bool) (candidates, error) {
	stored := slices.Collect(maps.Keys(names))
	for name := range names {
		if short, isFull := strings.CutSuffix(name, ".md"); isFull {
			stored = append(stored, short)
		}
	}
	rows, err := s.queries.ListLinkCandidates(ctx, s.workspace, stored, slices.Collect(maps.Keys(ids)))
	found := candidates{make(map[uuid.UUID]*candidate, len(rows)), map[string][]match{}, map[string][]match{}}
	for _, row := range rows {
		if err != nil || found.byID[row.ID] != nil {
			continue
		}
		each := &candidate{ListLinkCandidatesRow: row, folder: PathKey(row.Folders), project: optional.Or(uuid.Nil, row.ProjectID)}
		each.isSeen, err = s.sees(ctx, row.ProjectID)
		found.byID[row.ID] = each
		for _, m := range each.matches() {
			if each.isLive() && names[nameOf(m.key)] {
				found.index(m)
			}
		}
	}
	return found, err
}

func (all candidates) index(m match) {
	for end, more := m.path(), true; more && len(end) >= len(m.key); _, end, more = strings.Cut(end, "/") {
		all.bySought[end] = append(all.bySought[end], m)
	}
}

// ranked returns what a key in a note could mean, in the order of docs/notes.md. It holds at least the best of each project.
func (all candidates) ranked(key string, from *candidate) []match {
	sought := soughtBy(key, from.folder)
	exact, beside := "/"+sought, from.folder+"/"+sought
	pool := slices.DeleteFunc(slices.Concat(all.bySought[exact], all.bySought[beside], all.leadersOf(sought)), func(m match) bool { return !m.answers(sought) })
	slices.SortFunc(pool, func(a, b match) int {
		return cmp.Or(byKind(a, b), trueFirst(a.project == from.project, b.project == from.project),
			trueFirst(a.path() == exact, b.path() == exact), trueFirst(a.path() == beside, b.path() == beside), byPath(a, b))
	})
	return pool
}

// leadersOf returns the best match in each project for a link that names neither a whole path nor a sibling.
// It is kept, so that a thousand notes named Index are sorted once.
func (all candidates) leadersOf(sought string) []match {
	matches := all.bySought[sought]
	if len(matches) > 1 && all.leaders[sought] == nil {
		slices.SortFunc(matches, func(a, b match) int { return cmp.Or(op.CompareIDs(a.project, b.project), byKind(a, b), byPath(a, b)) })
		all.leaders[sought] = slices.CompactFunc(slices.Clone(matches), func(a, b match) bool { return a.project == b.project })
	}
	if len(matches) > 1 {
		return all.leaders[sought]
	}
	return matches
}

// best returns what a new link would lead to for the caller, or nil.
func (all candidates) best(key string, from *candidate) *candidate {
	for _, m := range all.ranked(key, from) {
		if m.isSeen {
			return m.candidate
		}
	}
	return nil
}

func byKind(a, b match) int {
	return cmp.Or(trueFirst(!a.IsFolder, !b.IsFolder), trueFirst(!a.isAlias, !b.isAlias))
}

func byPath(a, b match) int {
	return cmp.Or(strings.Count(a.under, "/")-strings.Count(b.under, "/"), utf8.RuneCountInString(a.under)-utf8.RuneCountInString(b.under),
		a.CreatedAt.Compare(b.CreatedAt), op.CompareIDs(a.ID, b.ID))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}

// Lookup returns, by their keys, the ids that new links in a note would lead to for the caller. from is nil for the top.
func Lookup(ctx context.Context, call *op.Call, from *db.Note, keys ...string) (map[string]uuid.UUID, error) {
	source, names, ids := &candidate{}, map[string]bool{}, map[string]uuid.UUID{}
	if from != nil {
		source.folder, source.project = PathKey(from.Folders), optional.Or(uuid.Nil, from.ProjectID)
	}
	for _, key := range keys {
		names[nameOf(key)] = true
	}
	all, err := scopeOf(call).load(ctx, names, nil)
	for _, key := range keys {
		if best := all.best(key, source); best != nil {
			ids[key] = best.ID
		}
	}
	return ids, err
}

// NotesAt returns the notes that the caller sees at a whole path, oldest first.
func NotesAt(ctx context.Context, call *op.Call, path string) ([]db.FindNotesRow, error) {
	key := Key(strings.Trim(path, "/ "))
	notes, err := call.DB.FindNotes(ctx, key)
	return slices.DeleteFunc(notes, func(note db.FindNotesRow) bool { return PathKey(append(note.Folders, note.Title)) != "/"+key }), err
}

// Resolve is Lookup, except that a link which the note has already keeps its target.
func Resolve(ctx context.Context, call *op.Call, from *db.Note, keys ...string) (map[string]uuid.UUID, error) {
	leadsTo, err := Lookup(ctx, call, from, keys...)
	if from == nil || err != nil {
		return leadsTo, err
	}
	bound, err := call.DB.ListResolvedLinks(ctx, from.ID)
	for _, each := range bound {
		leadsTo[each.Written] = each.ID
	}
	return leadsTo, err
}
