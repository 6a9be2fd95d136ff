package link

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/op"
)

// Links are bound so many at a time, which bounds the memory of a large import.
const linksAtOnce, subjectsAtOnce = 4000, 500

// binder is one run of Bind.
type binder struct {
	*Pending
	scope
	change uuid.UUID
	stale  Stale
}

// Bind brings the table of links in step with what has been stored, and returns the links that have to be rewritten.
//
// A link's rows are written only under the lock of its name. So of a call that writes a link and one
// that creates, renames or deletes a record of that name, the later sees what the earlier did.
func (p *Pending) Bind(ctx context.Context, call *op.Call) (Stale, error) {
	b := &binder{Pending: p, scope: scopeOf(call), change: call.ChangeID, stale: Stale{}}
	removed, added := p.changedLinks()
	for _, id := range slices.Concat(removed, added) {
		p.share(id.key)
	}
	if len(p.names) == 0 { // links have only changed their order or their spelling
		return b.stale, nil
	}
	if p.mayBeStale { // the locks of rows come first, so these are those of the notes that may be rewritten
		if err := call.DB.HoldLinkingNotes(ctx, slices.Collect(maps.Keys(p.subjects))); err != nil {
			return nil, err
		}
	}
	if err := call.LockNames(ctx, op.LockLinkNames, p.names); err != nil {
		return nil, err
	}
	if err := b.retire(ctx, removed); err != nil {
		return nil, err
	}
	for subjects := range slices.Chunk(slices.Collect(maps.Keys(p.subjects)), subjectsAtOnce) {
		if err := b.rebindFor(ctx, subjects); err != nil {
			return nil, err
		}
	}
	if err := b.add(ctx, added, p.undone != nil); err != nil {
		return nil, err
	}
	return b.stale, b.stale.keepRewritable(ctx, call)
}

// Rebind gives the links in some notes any targets that they lack, in a privileged transaction that has the database to itself.
func Rebind(ctx context.Context, queries *db.Queries, workspace uuid.UUID, before, after []*Node) error {
	b := &binder{Pending: &Pending{}, scope: scope{queries, workspace, func(context.Context, *uuid.UUID) (bool, error) { return false, nil }}}
	var removed, all []linkID
	for i, node := range after {
		for _, key := range missing(before[i].Links, node.Links) {
			removed = append(removed, linkID{node.ID, key})
		}
		for _, key := range Keys(node.Links) {
			all = append(all, linkID{node.ID, key})
		}
	}
	return cmp.Or(b.retire(ctx, removed), b.add(ctx, all, true))
}

func (p *Pending) changedLinks() (removed, added []linkID) {
	for note, each := range p.texts {
		for _, key := range missing(each.stored, each.written) {
			removed = append(removed, linkID{note, key})
		}
	}
	p.EachAdded(func(note uuid.UUID, key string) { added = append(added, linkID{note, key}) })
	p.mayBeStale = p.mayBeStale || p.undone != nil && added != nil
	return removed, added
}

func columnsOf(ids []linkID) (notes []uuid.UUID, keys []string) {
	for _, id := range ids {
		notes, keys = append(notes, id.note), append(keys, id.key)
	}
	return notes, keys
}

func (b *binder) retire(ctx context.Context, removed []linkID) error {
	if removed == nil {
		return nil
	}
	notes, keys := columnsOf(removed)
	return b.queries.RetireLinks(ctx, db.RetireLinksParams{WorkspaceID: b.workspace, ChangeID: b.change, NoteIDs: notes, Written: keys})
}

// rebindFor looks again at the links that end in a subject's names, that lead to it, or that start from its new place.
func (b *binder) rebindFor(ctx context.Context, subjects []uuid.UUID) error {
	names, around := map[string]bool{}, db.ListLinksAroundParams{WorkspaceID: b.workspace}
	for _, id := range subjects {
		for _, key := range b.subjects[id].keys {
			names[nameOf(key)] = true
		}
		if !b.subjects[id].isNew {
			around.TargetIDs = append(around.TargetIDs, id)
		}
		if b.subjects[id].startsElsewhere {
			around.NoteIDs = append(around.NoteIDs, id)
		}
	}
	if around.NoteIDs != nil {
		if err := b.queries.MoveLinks(ctx, b.workspace, around.NoteIDs); err != nil {
			return err
		}
	}
	around.Names = slices.Collect(maps.Keys(names))
	links := map[linkID]*link{}
	err := gather(links)(b.queries.ListLinksNamed(ctx, b.workspace, around.Names))
	if err == nil && around.TargetIDs != nil {
		err = gather(links)(asRows(b.queries.ListLinksAround(ctx, around)))
	}
	if err != nil || len(links) == 0 {
		return err
	}
	return b.bind(ctx, links, names)
}

// add binds links that have come into their notes. If they have come back, they get the targets that they had.
func (b *binder) add(ctx context.Context, added []linkID, haveComeBack bool) error {
	for some := range slices.Chunk(added, linksAtOnce) {
		links := make(map[linkID]*link, len(some))
		if haveComeBack {
			notes, keys := columnsOf(some)
			if err := gather(links)(asRows(b.queries.ListLinksWritten(ctx, notes, keys, b.workspace))); err != nil {
				return err
			}
		}
		for _, id := range some {
			if given := b.given[id]; given != nil || links[id] == nil {
				links[id] = &link{linkID: id, targets: given}
			}
			links[id].isAdded = true
		}
		if err := b.bind(ctx, links, map[string]bool{}); err != nil {
			return err
		}
	}
	return nil
}

// bind brings the targets of some links up to date, and stores those that change.
func (b *binder) bind(ctx context.Context, links map[linkID]*link, names map[string]bool) error {
	ids := map[uuid.UUID]bool{}
	for _, each := range links {
		names[nameOf(each.key)], ids[each.note] = true, true
		for _, known := range each.targets {
			ids[known.id] = true
		}
	}
	all, err := b.load(ctx, names, ids)
	if err != nil {
		return err
	}
	var replaced []linkID
	rows := db.AddLinksParams{WorkspaceID: b.workspace}
	for id, each := range links {
		stored, from := slices.Clone(each.targets), all.byID[id.note]
		if from == nil { // it has just been erased
			continue
		} else if !from.IsTrashed {
			b.dropLapsed(each, from, all)
			b.addCandidates(each, from, all)
			b.noteIfStale(each, from, all)
		}
		if each.isAdded || !slices.Equal(stored, each.targets) {
			each.appendTo(&rows, from.project)
			if text := b.texts[id.note]; text == nil || !text.isNew {
				replaced = append(replaced, id)
			}
		}
	}
	if notes, keys := columnsOf(replaced); replaced != nil {
		err = b.queries.DeleteLinks(ctx, notes, keys, b.workspace)
	}
	if err != nil || rows.NoteIDs == nil {
		return err
	}
	return b.queries.AddLinks(ctx, rows)
}
