package publicread

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/internal/rules/markdown"
)

// Article is a page's content.
type Article struct {
	markdown.Page
	Backlinks []db.ListPageBacklinksRow
	// Index is the public project that lists the page, if one does.
	Index *db.GetPageIndexRow
}

// Read renders a page, with its links as they work at this moment.
func (s *Service) Read(ctx context.Context, admitted Admitted) (article Article, err error) {
	select {
	case s.turns <- struct{}{}:
		defer func() { <-s.turns }()
	case <-ctx.Done():
		return article, ctx.Err()
	}
	page := admitted.page
	var texts texts
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err = pgx.BeginTxFunc(ctx, s.database, snapshot, func(tx pgx.Tx) error {
		queries := db.New(tx)
		// The visitor was let in to the page as it was then. It may have gained a password since.
		if now, err := queries.FindPage(ctx, page.Slug); err != nil {
			return orNotFound(err)
		} else if now.PasswordHash != nil && (page.PasswordHash == nil || *now.PasswordHash != *page.PasswordHash) {
			return ErrNotFound
		}
		if texts, err = s.load(ctx, queries, page); err != nil {
			return err
		}
		return article.addSurroundings(ctx, queries, page)
	})
	if err != nil {
		return article, err
	}
	article.Page, err = s.render(page, texts)
	return article, err
}

func (a *Article) addSurroundings(ctx context.Context, queries *db.Queries, page Page) (err error) {
	if page.Display.Backlinks {
		if a.Backlinks, err = queries.ListPageBacklinks(ctx, page.WorkspaceID, page.NoteID); err != nil {
			return err
		}
	}
	if !page.Listed {
		return nil
	}
	index, err := queries.GetPageIndex(ctx, page.WorkspaceID, page.NoteID)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	}
	a.Index = &index
	return err
}

func (s *Service) render(page Page, from texts) (markdown.Page, error) {
	var title string
	if page.Display.Title {
		title = page.ShownTitle
	}
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode([]any{page.NoteID, title, from}); err != nil {
		return markdown.Page{}, err
	}
	key := [sha256.Size]byte(digest.Sum(nil))
	if cached, found := s.rendered.Get(key); found {
		return cached, nil
	}
	rendered, err := markdown.Render(*from.source(page.NoteID), title)
	if err == nil && len(rendered.HTML) <= largestCached {
		s.rendered.Add(key, rendered)
	}
	return rendered, err
}
