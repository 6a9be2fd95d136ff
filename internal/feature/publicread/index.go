package publicread

import (
	"context"
	"strings"

	"beryl/gen/db"
	"beryl/internal/base/pageurl"
	"beryl/internal/rules/markdown"
)

// Index is an unlisted or public project, with the pages that it lists, newest first.
type Index struct {
	db.FindIndexRow
	Pages []db.ListIndexPagesRow
}

// FindIndex returns the index that has a slug.
func (s *Service) FindIndex(ctx context.Context, slug string) (index Index, err error) {
	if !pageurl.IsSlug(slug) {
		return index, ErrNotFound
	}
	if index.FindIndexRow, err = s.queries.FindIndex(ctx, slug); err != nil {
		return index, orNotFound(err)
	}
	description, _ := markdown.WithoutPrivate(index.Description) // if that is in doubt, none is shown
	index.Description = strings.TrimSpace(description.Text)
	index.Pages, err = s.queries.ListIndexPages(ctx, index.WorkspaceID, &index.ID)
	return index, err
}

// PublicIndexes returns the slugs of the public projects that list a page on a host.
func (s *Service) PublicIndexes(ctx context.Context, host string) ([]string, error) {
	return s.queries.ListSitemaps(ctx, host)
}
