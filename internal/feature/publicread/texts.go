package publicread

import (
	"context"
	"net/url"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/internal/record/link"
	"beryl/internal/rules/markdown"
)

// texts holds a page's snapshot and those that it can embed, by note.
type texts map[uuid.UUID]*text

type text struct {
	Body, URL string
	// Links are those that work, by their key.
	Links map[string]target
	depth int
}

type target struct {
	URL, Title, MediaType string
	// Note is set for a page with no password, which alone can be embedded.
	Note uuid.UUID
}

// load gathers the texts breadth first, and no more of them than the renderer would use.
func (s *Service) load(ctx context.Context, queries *db.Queries, page Page) (texts, error) {
	found := texts{page.NoteID: {URL: s.addresses.Link(page.Host, page.Host, page.Slug)}}
	room := limit.Page.Max
	for queue := []uuid.UUID{page.NoteID}; len(queue) > 0; queue = queue[1:] {
		id, current := queue[0], found[queue[0]]
		var err error
		if current.Body, err = queries.GetPageText(ctx, page.WorkspaceID, id); err != nil {
			return nil, err
		}
		if current.Links, err = fileTargets(ctx, queries, page.WorkspaceID, id, current.URL); err != nil {
			return nil, err
		}
		linked, err := queries.ListPageLinksToPages(ctx, page.WorkspaceID, id)
		if err != nil {
			return nil, err
		}
		for _, other := range linked {
			to := target{URL: s.addresses.Link(page.Host, other.Host, other.Slug)}
			if other.Embeds && !other.Locked {
				to.Note, to.Title = other.NoteID, other.ShownTitle
				if found[to.Note] == nil && current.depth < markdown.DeepestEmbed && len(found) <= markdown.MostEmbeds && other.Size <= room {
					found[to.Note], queue, room = &text{URL: to.URL, depth: current.depth + 1}, append(queue, to.Note), room-other.Size
				}
			}
			current.Links[other.Written] = to
		}
	}
	return found, nil
}

// fileTargets puts each file under the page that uses it, so that it lasts as long as that page and shares its password.
func fileTargets(ctx context.Context, queries *db.Queries, workspace, note uuid.UUID, pageURL string) (map[string]target, error) {
	files, err := queries.ListPageFiles(ctx, workspace, note)
	targets := map[string]target{}
	for _, used := range files {
		targets[used.Written] = target{
			URL: pageURL + "/files/" + used.File.ID.String() + "/" + url.PathEscape(used.File.Name), MediaType: used.File.ContentType,
		}
	}
	return targets, err
}

// source is nil for a note that was not loaded.
func (all texts) source(note uuid.UUID) *markdown.Source {
	found := all[note]
	if found == nil {
		return nil
	}
	// A snapshot from an earlier version may hold a second header.
	return &markdown.Source{Text: markdown.WithoutPropertyHeaders(found.Body), URL: found.URL, Resolve: func(to markdown.Reference) markdown.Target {
		target := found.Links[link.Key(to.Target)]
		return markdown.Target{URL: target.URL, Title: target.Title, MediaType: target.MediaType, Source: all.source(target.Note)}
	}}
}
