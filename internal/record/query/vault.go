package query

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/rules/bases"
	"beryl/internal/rules/tag"
)

// Row is a note or a file, with its place.
type Row struct {
	bases.File
	ProjectID, ParentID *uuid.UUID
}

// vault loads files and links as an expression comes to need them. Since what one row needs the next
// will too, it loads for a stretch of rows at once.
type vault struct {
	ctx                 context.Context // bases.Vault has no place for one
	call                *op.Call
	withTags, withLinks bool
	// err is the first failure. Nothing is found after it.
	err error

	// files holds nil for one that is hidden.
	files map[uuid.UUID]*Row
	// links are by note and key, and named by key alone.
	links     map[uuid.UUID]map[string]uuid.UUID
	backlinks map[uuid.UUID][]uuid.UUID
	named     map[string]uuid.UUID
	// expected are the rows in the order in which they are evaluated, and places is its reverse.
	expected []*bases.File
	places   map[uuid.UUID]int
	// likely are the files at the far ends of the links that were loaded last.
	likely []uuid.UUID
}

func (v *vault) ok(err error) bool {
	v.err = cmp.Or(v.err, err)
	return v.err == nil
}

// walk loads some rows, or for nil all, which are then expected.
func (v *vault) walk(ids []uuid.UUID, withFiles bool) (rows []*Row) {
	if ids == nil {
		all, err := v.call.DB.ListQueryRows(v.ctx, v.withTags, v.withLinks, withFiles)
		v.ok(err)
		if len(v.files) == 0 {
			v.files = make(map[uuid.UUID]*Row, len(all))
		}
		for _, each := range all {
			rows = append(rows, v.keep(each))
		}
	} else {
		v.load(ids)
		for _, id := range slices.Compact(slices.SortedFunc(slices.Values(ids), op.CompareIDs)) {
			if v.files[id] != nil {
				rows = append(rows, v.files[id])
			}
		}
	}
	files := make([]*bases.File, len(rows))
	for i, row := range rows {
		files[i] = &row.File
	}
	v.expect(files)
	return rows
}

func (v *vault) expect(files []*bases.File) { v.expected, v.places = files, nil }

func (v *vault) load(ids []uuid.UUID) {
	var unknown []uuid.UUID
	for _, id := range ids {
		if _, isKnown := v.files[id]; !isKnown {
			unknown, v.files[id] = append(unknown, id), nil
		}
	}
	if unknown != nil && v.err == nil {
		rows, err := v.call.DB.ListQueryRowsAmong(v.ctx, v.withTags, v.withLinks, unknown)
		v.ok(err)
		for _, row := range rows {
			v.keep(db.ListQueryRowsRow(row))
		}
	}
}

func (v *vault) keep(stored db.ListQueryRowsRow) *Row {
	row := &Row{ProjectID: stored.ProjectID, ParentID: stored.ParentID, File: bases.File{
		ID: stored.ID, IsNote: stored.IsNote, Name: stored.Title, Folders: stored.Folders, Size: stored.Size, Properties: stored.Properties,
		Tags: stored.Tags, Links: stored.Links, Embeds: stored.Embeds, Created: stored.CreatedAt, Modified: stored.UpdatedAt,
	}}
	if len(row.Tags) > 1 {
		row.Tags = tag.Union(row.Tags)
	}
	v.files[row.ID] = row
	return row
}

// stretchFrom returns a file's id, and those of the rows that are expected next.
func (v *vault) stretchFrom(file *bases.File) []uuid.UUID {
	const longest = 2000
	if v.places == nil {
		v.places = make(map[uuid.UUID]int, len(v.expected))
		for i, each := range v.expected {
			v.places[each.ID] = i
		}
	}
	ids := []uuid.UUID{file.ID}
	if at, isExpected := v.places[file.ID]; isExpected {
		for _, next := range v.expected[at+1 : min(at+longest, len(v.expected))] {
			ids = append(ids, next.ID)
		}
	}
	return ids
}

// Follow implements bases.Vault.
func (v *vault) Follow(target string, from *bases.File) *bases.File {
	key := link.Key(target)
	if from != nil {
		if id, isLink := v.linksOf(from)[key]; isLink {
			return v.file(id)
		}
	}
	// The link is in no note, or YAML took it for a list.
	id, isKnown := v.named[key]
	if !isKnown && v.err == nil {
		found, err := link.Lookup(v.ctx, v.call, nil, key)
		v.ok(err)
		id, v.named[key] = found[key], found[key]
	}
	return v.file(id)
}

func (v *vault) file(id uuid.UUID) *bases.File {
	if _, isKnown := v.files[id]; !isKnown && id != uuid.Nil {
		v.load(append(v.likely, id))
		v.likely = nil
	}
	if row := v.files[id]; row != nil {
		return &row.File
	}
	return nil
}

func (v *vault) linksOf(note *bases.File) map[string]uuid.UUID {
	if _, isKnown := v.links[note.ID]; isKnown || v.err != nil {
		return v.links[note.ID]
	}
	ids := v.stretchFrom(note)
	links, err := v.call.DB.ListLinksFrom(v.ctx, ids)
	v.ok(err)
	for _, id := range ids {
		v.links[id] = map[string]uuid.UUID{}
	}
	for _, each := range links {
		v.links[each.NoteID][each.Written], v.likely = each.TargetID, append(v.likely, each.TargetID)
	}
	return v.links[note.ID]
}

// Backlinks implements bases.Vault.
func (v *vault) Backlinks(to *bases.File) (sources []*bases.File) {
	if _, isKnown := v.backlinks[to.ID]; !isKnown && v.err == nil {
		ids := v.stretchFrom(to)
		links, err := v.call.DB.ListLinksTo(v.ctx, ids)
		v.ok(err)
		for _, id := range ids {
			v.backlinks[id] = nil
		}
		for _, each := range links {
			v.backlinks[each.TargetID], v.likely = append(v.backlinks[each.TargetID], each.NoteID), append(v.likely, each.NoteID)
		}
	}
	for _, id := range v.backlinks[to.ID] {
		if source := v.file(id); source != nil {
			sources = append(sources, source)
		}
	}
	return sources
}
