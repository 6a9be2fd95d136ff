package link

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
)

// Stale has, by their notes, the links whose text no longer names their targets.
type Stale map[uuid.UUID]map[string]staleLink

type staleLink struct {
	from, to *candidate
	// spellings are what it could say, best first.
	spellings []string
	// targets go to the link that takes its place.
	targets []target
}

// noteIfStale marks a link for rewriting. After a rename or a move, its text must resolve to the target, as it has
// to in Obsidian. After an undo it need only match the target's path, so that texts end up as they were.
func (b *binder) noteIfStale(l *link, from *candidate, all candidates) {
	to := l.leadsTo(all)
	if !b.mayBeStale || to == nil || !from.isSeen {
		return
	}
	moved, source := optional.Or(subject{}, b.subjects[to.ID]), optional.Or(subject{}, b.subjects[l.note])
	formerKey := Key(moved.formerTitle)
	isStale := !to.isNamedBy(l.key, from)
	if b.undone == nil && (moved.hasMoved || source.hasMoved && source.startsElsewhere) {
		saysFormerTitle := moved.hasMoved && moved.formerTitle != to.Title && strings.HasSuffix("/"+l.key, "/"+formerKey)
		isStale = saysFormerTitle || all.best(l.key, from) != to
	}
	if !isStale {
		return
	}
	if b.stale[l.note] == nil {
		b.stale[l.note] = map[string]staleLink{}
	}
	// Keep the current target, and the live ones that this caller cannot see.
	kept := slices.DeleteFunc(slices.Clone(l.targets), func(each target) bool {
		other := all.byID[each.id]
		return other != to && (!other.isLive() || other.isSeen)
	})
	isBare := !strings.Contains(l.key, "/") || l.key == formerKey
	b.stale[l.note][l.key] = staleLink{from, to, spellingsOf(l.key, isBare && all.best(Key(to.Title), from) == to, from, to), kept}
}

// spellingsOf starts with the style that the link has: a bare name, a path or a relative path.
func spellingsOf(key string, mayBeBare bool, from, to *candidate) []string {
	titles := append(slices.Clip(to.Folders), to.Title)
	whole, fromHere := strings.Join(titles, "/"), relative(from.Folders, titles)
	own := whole
	switch {
	case mayBeBare:
		own = to.Title
	case isRelative(key):
		own = fromHere
	case strings.HasPrefix(key, "/"):
		own = "/" + whole
	}
	return []string{strings.TrimSpace(own), whole, "/" + whole, fromHere}
}

func relative(folder, target []string) string {
	for len(folder) > 0 && len(target) > 1 && folder[0] == target[0] {
		folder, target = folder[1:], target[1:]
	}
	if len(folder) == 0 {
		return "./" + strings.Join(target, "/")
	}
	return strings.Repeat("../", len(folder)) + strings.Join(target, "/")
}

// keepRewritable leaves out the notes that the caller may not write, and those with a reader
// who cannot see the target, to whom the new text would give its name away.
func (s Stale) keepRewritable(ctx context.Context, call *op.Call) error {
	allowed := map[[2]uuid.UUID]bool{}
	for note, links := range s {
		for key, each := range links {
			projects := [2]uuid.UUID{each.from.project, each.to.project}
			if _, isKnown := allowed[projects]; !isKnown {
				leaks, err := call.DB.HasOtherReaders(ctx, each.from.ProjectID, each.to.ProjectID, true)
				if err = cmp.Or(err, call.Authorize(ctx, each.from.ProjectID)); err != nil && !fault.IsRefusal(err) {
					return err
				}
				allowed[projects] = err == nil && !leaks
			}
			if !allowed[projects] {
				delete(links, key)
			}
		}
		if len(links) == 0 {
			delete(s, note)
		}
	}
	return nil
}

// Renaming has what some links should say, by their keys.
type Renaming map[string]string

// Of returns what a link with a target should say. One that ends in .md still does.
func (r Renaming) Of(target string) string {
	name, renamed := r[Key(target)]
	if !renamed {
		return target
	} else if suffix := path.Ext(target); strings.EqualFold(suffix, ".md") && !strings.EqualFold(path.Ext(name), ".md") {
		return name + suffix
	}
	return name
}

// Respell chooses new texts for a note's stale links, and has next give each the targets of the one that it replaces.
// One text has one target, so a spelling that another of the note's links has is passed over.
func (s Stale) Respell(ctx context.Context, call *op.Call, note db.Note, next *Pending) (Renaming, error) {
	taken, err := s.takenKeys(ctx, call, note)
	renaming := Renaming{}
	next.prepare()
	for _, key := range slices.Sorted(maps.Keys(s[note.ID])) {
		stale := s[note.ID][key]
		at := slices.IndexFunc(stale.spellings, func(spelling string) bool {
			other, isTaken := taken[Key(spelling)]
			return !isTaken || other == stale.to.ID
		})
		if at >= 0 {
			fresh := Key(stale.spellings[at])
			renaming[key], taken[fresh], next.given[linkID{note.ID, fresh}] = stale.spellings[at], stale.to.ID, stale.targets
		}
	}
	return renaming, err
}

// takenKeys returns where a note's links lead, if a stale one could come to be spelt as one of them.
func (s Stale) takenKeys(ctx context.Context, call *op.Call, note db.Note) (map[string]uuid.UUID, error) {
	taken, wanted := map[string]uuid.UUID{}, map[string]bool{}
	for _, stale := range s[note.ID] {
		for _, spelling := range stale.spellings {
			wanted[Key(spelling)] = true
		}
	}
	for _, key := range Keys(note.Links) {
		if wanted[key] {
			taken[key] = uuid.Nil
		}
	}
	if len(taken) == 0 {
		return taken, nil
	}
	resolved, err := call.DB.ListResolvedLinks(ctx, note.ID)
	for _, each := range resolved {
		taken[each.Written] = each.ID
	}
	return taken, err
}
