package link

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/record/tree"
)

// Renaming is a note's new links by the keys of its old ones.
type Renaming struct {
	Note  uuid.UUID
	Names map[string]string
}

// Of returns what a link with a target should say. One that ends in .md still does.
func (r Renaming) Of(target string) string {
	name, renamed := r.Names[Key(target)]
	if !renamed {
		return target
	} else if suffix := path.Ext(target); strings.EqualFold(suffix, ".md") && !strings.EqualFold(path.Ext(name), ".md") {
		return name + suffix
	}
	return name
}

type staked = db.ListLinksAtStakeRow

// Stale finds the links whose text no longer names their targets now that a note has a new title or
// parent, and what they should say. It leaves out the notes that the caller may not write, and those
// with a reader who cannot see the target, to whom the new text would give its name away.
func Stale(ctx context.Context, call *op.Call, before, after db.Note) ([]Renaming, error) {
	notes, files, err := tree.Branch(ctx, call, after.ID)
	if err != nil {
		return nil, err
	}
	moved := slices.Concat(notes, files)
	links, err := call.DB.ListLinksAtStake(ctx, after.ID, moved)
	if err != nil {
		return nil, err
	}
	if tree.Same(before.ParentID, after.ParentID) { // then the links that lead out mean what they did
		slices.SortFunc(moved, op.CompareIDs)
		links = slices.DeleteFunc(links, func(link staked) bool {
			_, leadsIn := slices.BinarySearchFunc(moved, link.TargetID, op.CompareIDs)
			return !leadsIn
		})
	}
	if links, err = rewritable(ctx, call, links); err != nil {
		return nil, err
	}
	var parents []*uuid.UUID
	for _, link := range links {
		parents = append(parents, link.ParentID, link.TargetParentID)
	}
	paths, err := tree.PathsOf(ctx, call, parents...)
	if err != nil {
		return nil, err
	}
	var renamings []Renaming
	for len(links) > 0 {
		count := 1
		for count < len(links) && links[count].NoteID == links[0].NoteID {
			count++
		}
		names, err := newNames(ctx, call, links[:count], paths, before)
		if err != nil {
			return nil, err
		} else if len(names) > 0 {
			renamings = append(renamings, Renaming{links[0].NoteID, names})
		}
		links = links[count:]
	}
	return renamings, nil
}

func rewritable(ctx context.Context, call *op.Call, links []staked) (kept []staked, err error) {
	allowed := map[[2]uuid.UUID]bool{}
	for _, link := range links {
		var projects [2]uuid.UUID
		for i, project := range []*uuid.UUID{link.ProjectID, link.TargetProjectID} {
			if project != nil {
				projects[i] = *project
			}
		}
		if _, known := allowed[projects]; !known {
			leaks, err := call.DB.HasOtherReaders(ctx, link.ProjectID, link.TargetProjectID, true)
			if err == nil {
				err = call.Authorize(ctx, link.ProjectID)
			}
			if err != nil && !fault.IsRefusal(err) {
				return nil, err
			}
			allowed[projects] = err == nil && !leaks
		}
		if allowed[projects] {
			kept = append(kept, link)
		}
	}
	return kept, nil
}

// newNames is for the links of one note. Each keeps its style: a bare name, a path or a relative path.
func newNames(ctx context.Context, call *op.Call, links []staked, paths tree.Paths, renamed db.Note) (map[string]string, error) {
	folder := paths.Of(links[0].ParentID)
	var keys []string
	for _, link := range links {
		keys = append(keys, link.Written, Key(link.TargetTitle))
	}
	named, err := call.DB.NamedTargets(ctx, links[0].NoteID, keys)
	if err != nil {
		return nil, err
	}
	names := map[string]string{}
	for i, link := range links {
		stillNames, titleNames := named[2*i] == link.TargetID, named[2*i+1] == link.TargetID
		byOldTitle := link.TargetID == renamed.ID && strings.HasSuffix("/"+link.Written, "/"+renamed.LinkKey)
		if stillNames && (!byOldTitle || renamed.Title == link.TargetTitle) {
			continue
		}
		whole := paths.Of(link.TargetParentID, link.TargetTitle)
		name := strings.Join(whole, "/")
		switch isBare := !strings.Contains(link.Written, "/") || link.Written == renamed.LinkKey; {
		case isBare && titleNames:
			name = link.TargetTitle
		case isRelative(link.Written):
			name = relative(folder, whole)
		case strings.HasPrefix(link.Written, "/"):
			name = "/" + name
		}
		names[link.Written] = strings.TrimSpace(name)
	}
	return names, dropClashes(ctx, call, links, names)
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

// dropClashes gives up a name that another of the note's links has, since one text has one target.
func dropClashes(ctx context.Context, call *op.Call, links []staked, names map[string]string) error {
	if len(names) == 0 {
		return nil
	}
	all, err := from(ctx, call, links[0].NoteID)
	taken := map[string]*uuid.UUID{}
	for _, link := range all {
		taken[Key(link.Target)] = link.ID
	}
	for _, link := range links {
		key := Key(names[link.Written])
		if other := taken[key]; other != nil && *other != link.TargetID {
			delete(names, link.Written)
		} else if key != "" {
			taken[key] = &link.TargetID
		}
	}
	return err
}

// Repin gives the links that a renaming makes the targets of those that they replace.
func Repin(ctx context.Context, call *op.Call, renaming Renaming) error {
	var old, fresh []string
	for written, name := range renaming.Names {
		old, fresh = append(old, written), append(fresh, Key(name))
	}
	return call.DB.CopyLinks(ctx, renaming.Note, old, fresh)
}
