package link

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/base/optional"
	"beryl/internal/op"
)

// link is one key in one note's text. A reader gets the first of its targets that they can see.
type link struct {
	linkID
	targets []target
	// isAdded is true if the call has put it in the text.
	isAdded bool
	// goneIn is the change that took it out of the text, if it has come back.
	goneIn *uuid.UUID
}

type target struct {
	id uuid.UUID
	// adoptedIn is the change in which it came to a link that was there before, or else the nil id.
	adoptedIn uuid.UUID
}

type row = db.ListLinksNamedRow

func asRows[Row db.ListLinksAroundRow | db.ListLinksWrittenRow](found []Row, err error) ([]row, error) {
	rows := make([]row, len(found))
	for i, each := range found {
		rows[i] = row(each)
	}
	return rows, err
}

// gather returns a function that adds a query's rows to some links.
func gather(links map[linkID]*link) func([]row, error) error {
	return func(rows []row, err error) error {
		slices.SortFunc(rows, func(a, b row) int { return a.Rank - b.Rank })
		for _, each := range rows {
			id := linkID{each.NoteID, each.Written}
			if links[id] == nil {
				links[id] = &link{linkID: id, goneIn: each.GoneIn}
			}
			if each.TargetID != nil {
				links[id].targets = append(links[id].targets, target{*each.TargetID, optional.Or(uuid.Nil, each.AdoptedIn)})
			}
		}
		return err
	}
}

func (l *link) appendTo(rows *db.AddLinksParams, project uuid.UUID) {
	targets := l.targets
	if len(targets) == 0 {
		targets = []target{{}}
	}
	for rank, each := range targets {
		rows.NoteIDs, rows.Written, rows.Ranks = append(rows.NoteIDs, l.note), append(rows.Written, l.key), append(rows.Ranks, rank)
		rows.ProjectIDs, rows.TargetIDs, rows.ChangeIDs = append(rows.ProjectIDs, project), append(rows.TargetIDs, each.id), append(rows.ChangeIDs, each.adoptedIn)
	}
}

// leadsTo returns the link's target for the caller, or nil.
func (l *link) leadsTo(all candidates) *candidate {
	for _, each := range l.targets {
		if found := all.byID[each.id]; found.isLive() && found.isSeen {
			return found
		}
	}
	return nil
}

// dropLapsed lets go of the targets that the link's text no longer names, where the text is not to follow them.
func (b *binder) dropLapsed(l *link, from *candidate, all candidates) {
	leading := l.leadsTo(all)
	l.targets = slices.DeleteFunc(l.targets, func(each target) bool {
		found, subject := all.byID[each.id], b.subjects[each.id]
		if found == nil || found.IsTrashed || subject == nil && b.subjects[l.note] == nil && !l.isAdded || found.isNamedBy(l.key, from) {
			return false
		}
		_, cameByUndoneName := slices.BinarySearchFunc(b.undone, each.adoptedIn, op.CompareIDs)
		_, isRemovalUndone := slices.BinarySearchFunc(b.undone, optional.Or(uuid.Nil, l.goneIn), op.CompareIDs)
		wasAnotherLinks := l.goneIn != nil && !isRemovalUndone // the same text has been written and removed again since
		sought := strings.TrimPrefix(soughtBy(l.key, from.folder), "/")
		lostAlias := subject != nil && !subject.hasMoved && sought != Key(found.Title) && slices.Contains(subject.keys, sought)
		isRunnerUp := found.isSeen && found != leading
		return cameByUndoneName || wasAnotherLinks || lostAlias || isRunnerUp
	})
}

// addCandidates gives the link a target in each project that has one of its name, unless every reader there has one
// already. So a newer record takes over from nothing but a folder. A new link means first what its writer sees.
func (b *binder) addCandidates(l *link, from *candidate, all candidates) {
	ranked := all.ranked(l.key, from)
	slices.SortStableFunc(ranked, func(x, y match) int { return trueFirst(x.isSeen, y.isSeen) })
	for _, m := range ranked {
		outranksFolders := !m.IsFolder && b.subjects[m.ID] != nil && !l.isAdded
		givesWay := func(each target) bool {
			known := all.byID[each.id]
			return outranksFolders && known.isLive() && known.IsFolder
		}
		covers := func(each target) bool {
			known := all.byID[each.id]
			return known.isLive() && (known.project == m.project || known.project == from.project) && !givesWay(each)
		}
		if slices.ContainsFunc(l.targets, covers) {
			continue
		}
		added, at := target{id: m.ID}, slices.IndexFunc(l.targets, givesWay)
		if !l.isAdded {
			added.adoptedIn = b.change
		}
		if at < 0 {
			at = len(l.targets)
		}
		l.targets = slices.Insert(l.targets, at, added)
	}
}
