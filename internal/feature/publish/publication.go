// Package publish is what happens to notes' public pages. internal/feature/publicread is what visitors get of them.
package publish

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record"
)

// open locks a note whose page is about to change, and returns both.
func open(ctx context.Context, call *op.Call, id uuid.UUID) (db.Note, record.Page, error) {
	note, err := record.Notes.Open(ctx, call, id)
	if err != nil {
		return note, record.Page{}, err
	}
	page, err := record.PageOf(ctx, call.DB, note)
	return note, page, err
}

func save(ctx context.Context, call *op.Call, before, after record.Page) (err error) {
	if before.Version == 0 {
		_, err = record.Pages.Create(ctx, call, after)
	} else {
		_, err = record.Pages.Update(ctx, call, before, after)
	}
	return err
}

// Reset leaves a page as if it had never been published: offline, with the first settings and a fresh slug.
func Reset(ctx context.Context, call *op.Call, page *record.Page) error {
	page.Online, page.Display, page.PasswordHash, page.ExpiresAt, page.DomainID, page.Slug = false, record.DefaultDisplay, nil, nil, nil, ""
	return call.WithTrash(ctx, func() error { return setSlug(ctx, call, page, nil) })
}

// stored is find for a page that the call has just saved.
func stored(ctx context.Context, call *op.Call, note db.Note) (*model.Publication, error) {
	page, _, err := find(ctx, call, note)
	return page, err
}

// find returns a note's page as callers see it, or nil if it has never had one.
func find(ctx context.Context, call *op.Call, note db.Note) (_ *model.Publication, online bool, err error) {
	row, err := call.DB.GetPublication(ctx, note.ID)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, false, nil
	}
	page := row.Publication
	return &model.Publication{
		ID: note.ID, URL: call.PageURL(row.Host, page.Slug), Slug: page.Slug, Live: row.Live, Display: page.Display,
		PasswordProtected: page.PasswordHash != nil, ExpiresAt: call.LocalOrNil(page.ExpiresAt), DomainID: page.DomainID,
		Outdated: page.NoteVersion != note.Version, PublishedAt: call.Local(page.PublishedAt), Version: page.Version,
	}, page.Online, err
}

// ifReadable returns a note's text for a reply, or nil if the caller's token cannot read notes.
func ifReadable(call *op.Call, text string) *string {
	if call.Caller.Holds(model.ScopeReadNotes) {
		return &text
	}
	return nil
}
