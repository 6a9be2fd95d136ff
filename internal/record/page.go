package record

import (
	"cmp"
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

// Page is a note's publication, with the targets that its links were fixed to. The note's lock covers it.
// Its version is 0 if the note has never been published.
type Page struct {
	db.Publication
	Links         []db.ListPublicationLinksRow
	ProjectID     *uuid.UUID
	IsNoteTrashed bool
}

// DefaultDisplay is what a new page shows.
var DefaultDisplay = model.Display{Title: true, Dates: true, Tags: true, Toc: true, Backlinks: true}

// Pages declares pages. Each goes by its note's id.
var Pages = &Kind[Page]{
	Name: model.KindPublication,
	Fields: func(p *Page) history.Fields {
		all := history.Fields{
			"online": &p.Online, "slug": &p.Slug, "domain_id": &p.DomainID, "password": &p.PasswordHash, "expires_at": &p.ExpiresAt,
			"display.title": &p.Display.Title, "display.dates": &p.Display.Dates, "display.tags": &p.Display.Tags,
			"display.toc": &p.Display.Toc, "display.backlinks": &p.Display.Backlinks, "display.indexable": &p.Display.Indexable,
		}
		maps.Copy(all, p.Snapshot())
		return all
	},
	columns: func(p *Page) columns {
		return columns{id: &p.NoteID, title: &p.Title, version: &p.Version, project: &p.ProjectID, hasFixedProject: true}
	},
	lock: lockPages, check: checkPage, store: storePage,
	// A page can be taken down in a read-only project too.
	authorize: func(ctx context.Context, call *op.Call, p *Page) error { return call.AuthorizeRole(ctx, p.ProjectID) },
}

// Text is the fields that a page takes from its note.
func (p *Page) Text() history.Fields {
	return history.Fields{"title": &p.Title, "body": (*history.Text)(&p.Body), "tags": &p.Tags}
}

// Snapshot is those, and all that is fixed along with them.
func (p *Page) Snapshot() history.Fields {
	all := p.Text()
	all["_links"], all["_first_heading"], all["_summary"] = &p.Links, &p.FirstHeading, &p.Summary
	all["_note_version"], all["_timezone"], all["_published_at"] = &p.NoteVersion, &p.Timezone, &p.PublishedAt
	return all
}

// PageOf loads a note's page.
func PageOf(ctx context.Context, queries *db.Queries, note db.Note) (Page, error) {
	page := Page{Publication: db.Publication{NoteID: note.ID, Display: DefaultDisplay}, ProjectID: note.ProjectID, IsNoteTrashed: note.DeletedAt != nil}
	row, err := queries.GetPublication(ctx, note.ID)
	if errors.Is(err, pgx.ErrNoRows) {
		return page, nil
	} else if err != nil {
		return page, err
	}
	page.Publication = row.Publication
	page.Links, err = queries.ListPublicationLinks(ctx, note.ID)
	return page, err
}

func lockPages(queries *db.Queries, ctx context.Context, ids []uuid.UUID) ([]Page, error) { //nolint:revive // as a method of Queries has them
	notes, err := queries.LockNotes(ctx, ids)
	pages := make([]Page, len(notes))
	for i := 0; i < len(notes) && err == nil; i++ {
		pages[i], err = PageOf(ctx, queries, notes[i])
	}
	return pages, err
}

func checkPage(ctx context.Context, call *op.Call, _, after *Page) error {
	if err := call.AuthorizePublicChange("This changes a public page"); err != nil || !after.Online {
		return err
	} else if after.IsNoteTrashed {
		return fault.Obstacle("Its note is in the trash. Restore that first.")
	}
	return call.Authorize(ctx, after.ProjectID)
}

func storePage(ctx context.Context, queries *db.Queries, _, p *Page) error {
	links := db.SetPublicationLinksParams{NoteID: p.NoteID}
	for _, link := range p.Links {
		links.Written, links.TargetIDs, links.Embeds = append(links.Written, link.Written), append(links.TargetIDs, link.TargetID), append(links.Embeds, link.Embeds)
	}
	return cmp.Or(queries.SavePublication(ctx, db.SavePublicationParams{
		NoteID: p.NoteID, Online: p.Online, Slug: p.Slug, DomainID: p.DomainID, Display: p.Display, PasswordHash: p.PasswordHash, ExpiresAt: p.ExpiresAt,
		Title: p.Title, Body: p.Body, Tags: p.Tags, FirstHeading: p.FirstHeading, Summary: p.Summary,
		NoteVersion: p.NoteVersion, Timezone: p.Timezone, Version: p.Version, PublishedAt: p.PublishedAt,
	}), queries.SetPublicationLinks(ctx, links))
}
