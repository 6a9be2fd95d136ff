package web

import (
	"cmp"
	"slices"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/record"
	"beryl/internal/rules/markdown"
	"beryl/internal/serve/site"
	"beryl/internal/serve/web/view"
)

func showPublishing(r *request) page {
	shown := view.Publishing{
		OpenNote:         r.openNote(),
		PublicationState: run(r, operation.NotesPublicationGet, model.NoteInput{ID: r.pathID()}),
	}
	shown.Domains = r.domains()
	shown.Settings = settingsOf(shown.PublicationState)
	return view.Publish(shown)
}

// settingsOf returns those that publishing would apply now.
func settingsOf(state model.PublicationState) model.Publication {
	return *cmp.Or(state.Publication, state.Offline, &model.Publication{Display: record.DefaultDisplay})
}

// previewedDisplay is what the form has ticked, saved or not.
func (r *request) previewedDisplay(state model.PublicationState) model.Display {
	display := settingsOf(state).Display
	for name, shows := range map[string]*bool{"title": &display.Title, "dates": &display.Dates, "tags": &display.Tags, "toc": &display.Toc} {
		if ticked := r.Form.Get("display." + name); ticked != "" {
			*shows = ticked == "true"
		}
	}
	return display
}

// previewNote shows the note's current text as visitors would get it.
func previewNote(r *request) page {
	note := r.note(r.pathID())
	state := run(r, operation.NotesPublicationGet, model.NoteInput{ID: r.pathID()})
	note.Links = slices.DeleteFunc(note.Links, func(each model.Link) bool {
		return each.ID != nil && slices.ContainsFunc(state.BrokenLinks, func(broken model.BrokenLink) bool { return broken.ID != nil && *broken.ID == *each.ID })
	})
	links := newLinker(r, func(embedded model.Note) bool {
		published := run(r, operation.NotesPublicationGet, model.NoteInput{ID: embedded.ID}).Publication
		return published != nil && published.Live && !published.PasswordProtected
	})
	public, err := markdown.WithoutPrivate(note.Body)
	if r.ok(err) {
		r.ok(r.Site.Preview(r.w, r.Request, site.Draft{
			Title: note.Title, Source: *links.source(note, public.Text), Timezone: r.me.Zone.String(), Display: r.previewedDisplay(state), OwnTags: view.OwnTags(note.Tags, note.Body),
		}))
	}
	return nil
}

// domains has none for a guest, who cannot publish.
func (r *request) domains() []model.Domain {
	if r.me.IsGuest() {
		return nil
	}
	return run(r, operation.DomainsList, model.DomainsListInput{}).Domains
}

func listPublished(r *request) page {
	var unverified model.DomainProofList
	if r.me.Owns(r.me.WorkspaceID) {
		unverified = run(r, operation.DomainProofs, model.NoInput{})
	}
	return view.Published(run(r, operation.PublicationsList, model.PublicationsListInput{Cursor: r.text("cursor")}), r.domains(), unverified.Proofs)
}
