package web

import (
	"errors"
	"mime"
	"net/url"
	"path"
	"strings"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/rules/markdown"
	"beryl/internal/serve/httpx"
	"beryl/internal/serve/web/view"
)

// read renders a note's text, or a part of it that is being typed. What cannot be rendered is shown as it is written.
func (r *request) read(note model.Note, text string) (reading view.Reading) {
	links := newLinker(r, func(model.Note) bool { return true })
	links.isForMember, links.missing = true, func(to markdown.Reference) string { return r.offerOf(note, to.Target) }
	source := links.source(note, "")
	for _, property := range markdown.Properties(text) {
		if property.Values != nil {
			reading.Properties = append(reading.Properties, view.Property{Name: property.Name, Values: markdown.RenderValues(*source, property.Values)})
		}
	}
	public, err := markdown.WithoutPrivate(text)
	if source.Text = public.Text; err == nil {
		reading.Page, err = markdown.Render(*source, note.Title)
	}
	reading.Checkboxes = []string{}
	for _, box := range markdown.Checkboxes(text) {
		reading.Checkboxes = append(reading.Checkboxes, box.Text)
	}
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		reading.Plain, reading.Notice = true, "This note is shown as it is written. "+refusal.Reply.Message
	} else if r.ok(err) && public.Unclosed != "" {
		reading.Notice = "A comment is never closed, so the rest of the note shows only in the editor."
	}
	return reading
}

// offerOf is the page that offers to make what a note's link names. It is empty for somebody who may not.
func (r *request) offerOf(note model.Note, target string) string {
	if !r.me.MayEdit(note.ProjectID) {
		return ""
	} else if strings.HasPrefix(target, "./") || strings.HasPrefix(target, "../") {
		target = path.Join("/", strings.TrimSuffix(note.Path, note.Title), target)
	}
	folder, title := path.Split(strings.TrimSuffix(target, ".md"))
	asked := url.Values{"title": {title}}
	if folder = strings.Trim(folder, "/"); folder != "" {
		asked.Set("folder", folder)
	}
	if note.ProjectID != nil {
		asked.Set("project_id", note.ProjectID.String())
	}
	return "/notes/new?" + asked.Encode()
}

// showPart draws a table, a formula or an embed for the editor.
func showPart(r *request) page { return view.Part(r.read(r.note(r.pathID()), r.Form.Get("text"))) }

// followLink leads where a link in the editor does.
func followLink(r *request) page {
	to := markdown.ReferenceOf(r.Form.Get("to"))
	if to.Target == "" {
		return r.redirect(view.PathOf(model.KindNote, r.pathID()) + to.Anchor())
	}
	found := run(r, operation.NotesResolve, model.NotesResolveInput{ID: r.pathID(), Target: to.Target})
	if found.ID == nil {
		return r.redirect(r.offerOf(r.note(r.pathID()), to.Target))
	}
	return r.redirect(view.PageOf(r.me.WorkspaceID, *found.Type, *found.ID, *found.Title) + to.Anchor())
}

// showPDF is for the browser's own viewer, which does not run in a sandbox. Whatever the file holds, it is taken for nothing but a PDF.
func showPDF(r *request) page {
	if file := run(r, operation.FilesDownload, model.FileInput{ID: r.pathID()}); r.err == nil {
		r.w.Header().Set("Content-Type", pdfType)
		r.w.Header().Set("Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": file.Name}))
		r.w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'self'")
		httpx.ServeFile(r.w, r.Request, file.Content)
	}
	return nil
}

const pdfType = "application/pdf"
