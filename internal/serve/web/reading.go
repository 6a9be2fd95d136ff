package web

import (
	"errors"
	"html/template"
	"net/url"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/record/link"
	"beryl/internal/rules/markdown"
	"beryl/internal/serve/web/view"
)

// read renders a note for its reading view. One that cannot be rendered is shown as it is written.
func (r *request) read(note model.Note) view.Reading {
	reading := view.Reading{Properties: markdown.Properties(note.Body)}
	public, err := markdown.WithoutPrivate(note.Body)
	if err == nil {
		links := newLinker(r, func(model.Note) bool { return true })
		links.drawsQueries = true
		links.missing = func(to markdown.Reference) string {
			if !r.me.MayEdit(note.ProjectID) {
				return ""
			}
			asked := url.Values{"title": {to.Target}}
			if note.ProjectID != nil {
				asked.Set("project_id", note.ProjectID.String())
			}
			return "/notes/new?" + asked.Encode()
		}
		reading.Page, err = markdown.Render(*links.source(note, public.Text), note.Title)
	}
	reading.Checkboxes = []string{}
	for _, box := range markdown.Checkboxes(note.Body) {
		reading.Checkboxes = append(reading.Checkboxes, box.Text)
	}
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		reading.Plain, reading.Notice = true, "This note is shown as it is written. "+refusal.Reply.Message
	} else if r.ok(err) && public.Unclosed != "" {
		reading.Notice = "A comment is never closed, so the rest of the note shows only in the editor."
	}
	return reading
}

// linker leads a text's links to the app's pages, and fetches what they embed once.
type linker struct {
	*request
	mayEmbed func(model.Note) bool
	// missing is where a link to nothing leads, if anywhere.
	missing  func(markdown.Reference) string
	embedded map[uuid.UUID]markdown.Target
	// drawsQueries is false for a page that visitors will see. The others count the queries.
	drawsQueries           bool
	basesDrawn, listsDrawn int
}

func newLinker(r *request, mayEmbed func(model.Note) bool) *linker {
	return &linker{request: r, mayEmbed: mayEmbed, missing: func(markdown.Reference) string { return "" }, embedded: map[uuid.UUID]markdown.Target{}}
}

func (l *linker) source(note model.Note, text string) *markdown.Source {
	links := map[string]model.Link{}
	for _, each := range note.Links {
		links[link.Key(each.Target)] = each
	}
	resolve := func(to markdown.Reference) markdown.Target {
		found := links[link.Key(to.Target)]
		if found.ID == nil {
			return markdown.Target{URL: l.missing(to)}
		}
		target, fetched := l.embedded[*found.ID]
		if !fetched {
			target = markdown.Target{URL: view.PageOf(l.me.WorkspaceID, *found.Type, *found.ID, *found.Title), Title: *found.Title}
		}
		if view.IsBase(*found.Type, *found.Title) {
			target.Draw = func(name string) template.HTML {
				return l.drawBase(model.BasesQueryInput{ID: *found.ID, View: optional.UnlessZero(name), ThisID: &note.ID})
			}
			return target
		}
		if to.Embed && !fetched && len(l.embedded) < mostFetched {
			l.fetch(found, &target)
			l.embedded[*found.ID] = target
		}
		return target
	}
	drawBlock := func(language, source string) template.HTML {
		switch language {
		case "base":
			return l.drawBase(model.BasesQueryInput{ID: note.ID, Source: &source})
		case "tasks":
			return l.drawTasks(model.TasksQueryInput{ID: note.ID, Source: &source})
		default:
			return ""
		}
	}
	return &markdown.Source{Text: text, URL: view.PathOf(model.KindNote, note.ID), Resolve: resolve, LinksOutsidePictures: true, DrawBlock: drawBlock}
}

// mostFetched bounds the calls that one page makes. Later embeds are links.
const mostFetched = 500

// fetch leaves the target a link if what it names has gone meanwhile, or cannot be rendered.
func (l *linker) fetch(found model.Link, target *markdown.Target) {
	if *found.Type == model.KindFile {
		if file, err := operation.FilesGet.Invoke(l.Context(), l.Service, l.me.Caller, model.FileInput{ID: *found.ID}); err == nil {
			target.MediaType = file.ContentType
		}
	} else if note, err := operation.NotesGet.Invoke(l.Context(), l.Service, l.me.Caller, model.NotesGetInput{ID: *found.ID, WithoutBacklinks: new(true)}); err == nil {
		if public, err := markdown.WithoutPrivate(note.Body); err == nil && l.mayEmbed(note) {
			target.Source = l.source(note, public.Text)
		}
	}
}
