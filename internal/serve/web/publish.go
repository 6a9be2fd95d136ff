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
		PublicationState: run[model.PublicationState](r, operation.NotesPublicationGet, r.record()),
	}
	if !r.me.IsGuest() {
		shown.Domains = run[model.DomainList](r, operation.DomainsList, nil).Domains
	}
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
	note := r.note(r.PathValue("id"))
	state := run[model.PublicationState](r, operation.NotesPublicationGet, r.record())
	note.Links = slices.DeleteFunc(note.Links, func(each model.Link) bool {
		return each.ID != nil && slices.ContainsFunc(state.BrokenLinks, func(broken model.BrokenLink) bool { return broken.ID != nil && *broken.ID == *each.ID })
	})
	links := newLinker(r, func(embedded model.Note) bool {
		published := run[model.PublicationState](r, operation.NotesPublicationGet, args{"id": embedded.ID}).Publication
		return published != nil && published.Live && !published.PasswordProtected
	})
	public, err := markdown.WithoutPrivate(note.Body)
	if r.ok(err) {
		source := links.source(note, public.Text)
		source.LinksOutsidePictures = false
		r.ok(r.Site.Preview(r.w, r.Request, site.Draft{
			Title: note.Title, Source: *source, Timezone: r.me.Zone.String(), Display: r.previewedDisplay(state), OwnTags: view.OwnTags(note.Tags, note.Body),
		}))
	}
	return nil
}

func listPublished(r *request) page {
	domains, err := r.me.Domains(r.Context())
	r.ok(err)
	return view.Published(run[model.PublicList](r, operation.PublicationsList, r.with(args{}, "cursor")), domains)
}
