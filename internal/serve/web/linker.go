package web

import (
	"html/template"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/optional"
	"beryl/internal/record/link"
	"beryl/internal/rules/markdown"
	"beryl/internal/serve/web/view"
)

// linker leads a text's links to the app's pages, and fetches what they embed once.
type linker struct {
	*request
	mayEmbed func(model.Note) bool
	// missing is where a link to nothing leads, if anywhere.
	missing  func(markdown.Reference) string
	embedded map[uuid.UUID]markdown.Target
	// isForMember is false for a page that visitors will see.
	isForMember                      bool
	basesDrawn, listsDrawn, lookedUp int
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
		found, isStored := links[link.Key(to.Target)]
		if !isStored && l.isForMember && l.lookedUp < mostFetched { // it has only just been typed
			l.lookedUp++
			found, _ = operation.NotesResolve.Invoke(l.Context(), l.Service, l.me.Caller, model.NotesResolveInput{ID: note.ID, Target: to.Target})
		}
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
		case "mermaid":
			return l.draw(view.Diagram(source))
		default:
			return ""
		}
	}
	source := &markdown.Source{Text: text, URL: view.PathOf(model.KindNote, note.ID), Resolve: resolve}
	if l.isForMember {
		source.LinksOutsidePictures, source.DrawBlock, source.TagURL = true, drawBlock, view.TagPath
	}
	return source
}

// mostFetched bounds the calls that one page makes. Later embeds are links.
const mostFetched = 500

// fetch leaves the target a link if what it names has gone meanwhile, or cannot be rendered.
func (l *linker) fetch(found model.Link, target *markdown.Target) {
	if *found.Type == model.KindFile {
		if file, err := operation.FilesGet.Invoke(l.Context(), l.Service, l.me.Caller, model.FileInput{ID: *found.ID}); err == nil {
			if target.MediaType = file.ContentType; file.ContentType == pdfType && l.isForMember {
				target.Draw = func(fragment string) template.HTML { return l.draw(view.PDF(file, fragment)) }
			}
		}
	} else if note, err := operation.NotesGet.Invoke(l.Context(), l.Service, l.me.Caller, model.NotesGetInput{ID: *found.ID, WithoutBacklinks: new(true)}); err == nil {
		if public, err := markdown.WithoutPrivate(note.Body); err == nil && l.mayEmbed(note) {
			target.Source = l.source(note, public.Text)
		}
	}
}

func (l *linker) draw(part page) template.HTML {
	drawn, err := templ.ToGoHTML(l.frame().Into(l.Context()), part)
	l.ok(err)
	return drawn
}
