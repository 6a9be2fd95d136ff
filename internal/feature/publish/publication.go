// Package publish is what happens to notes' public pages. internal/feature/publicread is what visitors get of them.
package publish

import (
	"context"
	"errors"
	"maps"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// publication is a note's page with its links. Version is 0 if the note has never had one.
type publication struct {
	db.Publication
	links []db.ListPublicationLinksRow
}

// DefaultDisplay is what a new page shows.
var DefaultDisplay = model.Display{Title: true, Dates: true, Tags: true, Toc: true, Backlinks: true}

// lock loads a note whose page is about to change, and that page. The note's lock covers both.
func lock(ctx context.Context, call *op.Call, id uuid.UUID, authorize func(context.Context, *uuid.UUID) error) (db.Note, publication, error) {
	note, err := call.DB.LockNote(ctx, id)
	if err != nil {
		return note, publication{}, fault.IfMissing(err, "id", model.KindNote)
	}
	if err := authorize(ctx, note.ProjectID); err != nil {
		return note, publication{}, err
	}
	page, err := load(ctx, call, id)
	return note, page, err
}

func load(ctx context.Context, call *op.Call, id uuid.UUID) (publication, error) {
	row, err := call.DB.GetPublication(ctx, id)
	if errors.Is(err, pgx.ErrNoRows) {
		return publication{Publication: db.Publication{NoteID: id, Display: DefaultDisplay}}, nil
	} else if err != nil {
		return publication{}, err
	}
	links, err := call.DB.ListPublicationLinks(ctx, id)
	return publication{row.Publication, links}, err
}

// text is what a page takes from its note.
func (p *publication) text() history.Fields {
	return history.Fields{"title": &p.Title, "body": (*history.Text)(&p.Body), "tags": &p.Tags}
}

// snapshot is that, and all that is fixed along with it.
func (p *publication) snapshot() history.Fields {
	all := p.text()
	all["_links"], all["_first_heading"], all["_summary"] = &p.links, &p.FirstHeading, &p.Summary
	all["_note_version"], all["_timezone"], all["_published_at"] = &p.NoteVersion, &p.Timezone, &p.PublishedAt
	return all
}

func (p *publication) fields() history.Fields {
	all := history.Fields{
		"online": &p.Online, "slug": &p.Slug, "domain_id": &p.DomainID, "password": &p.PasswordHash, "expires_at": &p.ExpiresAt,
		"display.title": &p.Display.Title, "display.dates": &p.Display.Dates, "display.tags": &p.Display.Tags,
		"display.toc": &p.Display.Toc, "display.backlinks": &p.Display.Backlinks, "display.indexable": &p.Display.Indexable,
	}
	maps.Copy(all, p.snapshot())
	return all
}

// save stores a page if it has changed.
func save(ctx context.Context, call *op.Call, note db.Note, before, after publication) error {
	if history.Same(before.fields(), after.fields()) {
		return nil
	}
	after.Version++
	var earlier history.Fields
	if before.Version > 0 {
		earlier = before.fields()
	}
	call.Record(history.Entry{
		Kind: model.KindPublication, RecordID: note.ID, ProjectID: note.ProjectID, Version: after.Version,
		Fields: history.Diff(earlier, after.fields()),
	})
	err := call.DB.SavePublication(ctx, db.SavePublicationParams{
		NoteID: note.ID, Online: after.Online, Slug: after.Slug, DomainID: after.DomainID, Display: after.Display,
		PasswordHash: after.PasswordHash, ExpiresAt: after.ExpiresAt,
		Title: after.Title, Body: after.Body, Tags: after.Tags, FirstHeading: after.FirstHeading, Summary: after.Summary,
		NoteVersion: after.NoteVersion, Timezone: after.Timezone, Version: after.Version, PublishedAt: after.PublishedAt,
	})
	if err != nil {
		return err
	}
	links := db.SetPublicationLinksParams{NoteID: note.ID}
	for _, link := range after.links {
		links.Written, links.TargetIDs, links.Embeds = append(links.Written, link.Written), append(links.TargetIDs, link.TargetID), append(links.Embeds, link.Embeds)
	}
	return call.DB.SetPublicationLinks(ctx, links)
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
