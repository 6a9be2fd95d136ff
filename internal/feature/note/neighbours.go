package note

import (
	"slices"
	"strings"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record/link"
)

// neighbours are the records at the other ends of a note's links and backlinks. Written is empty for a backlink.
type neighbours db.GetNoteLinksRow

// links returns where each of the note's links leads, in the order of its text.
func (n neighbours) links(targets []string) []model.Link {
	places := make(map[string]int, len(targets))
	for i, key := range n.Written {
		if key != "" {
			places[key] = i
		}
	}
	links := make([]model.Link, len(targets))
	for i, target := range targets {
		links[i].Target = target
		if at, isResolved := places[link.Key(target)]; isResolved {
			links[i].ID, links[i].Title, links[i].Type = &n.IDs[at], &n.Titles[at], new(model.KindNote)
			if n.AreFiles[at] {
				*links[i].Type = model.KindFile
			}
		}
	}
	return links
}

func (n neighbours) backlinks() []model.Backlink {
	backlinks := []model.Backlink{}
	for i, key := range n.Written {
		if key == "" {
			backlinks = append(backlinks, model.Backlink{ID: n.IDs[i], Title: n.Titles[i]})
		}
	}
	slices.SortFunc(backlinks, func(a, b model.Backlink) int {
		if a.Title == b.Title {
			return op.CompareIDs(a.ID, b.ID)
		}
		return strings.Compare(a.Title, b.Title)
	})
	return slices.Compact(backlinks)
}
