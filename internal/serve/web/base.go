package web

import (
	"errors"
	"html/template"
	"strings"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/serve/web/view"
)

func showBase(r *request) page {
	asked := model.BasesQueryInput{
		ID: r.pathID(), Source: r.text("source"), View: r.text("view"), ThisID: r.optionalID("this_id"), Cursor: r.text("cursor"), Limit: new(200),
	}
	title := "Base"
	if asked.Source == nil {
		title = strings.TrimSuffix(run(r, operation.FilesGet, model.FileInput{ID: asked.ID}).Name, ".base")
	}
	return view.BasePage(r.topLevel(), title, r.queryBase(asked))
}

// queryBase keeps a refusal for the base to show, so that the rest of its page is drawn.
func (r *request) queryBase(asked model.BasesQueryInput) view.Base {
	shown, err := operation.BasesQuery.Invoke(r.Context(), r.Service, r.me.Caller, asked)
	if refusal, refused := errors.AsType[*fault.Error](err); refused && refusal.Reply.Error != model.ErrorCodeNotFound {
		return view.Base{Asked: asked, Refusal: refusal.Reply.Message}
	}
	r.ok(err)
	return view.Base{Asked: asked, BaseView: shown}
}

// drawBase draws only so many on one page. Later ones are links or code.
func (l *linker) drawBase(asked model.BasesQueryInput) template.HTML {
	const most = 12
	if l.basesDrawn++; !l.isForMember || l.basesDrawn > most {
		return ""
	}
	return l.draw(view.BaseView(l.me.WorkspaceID, l.queryBase(asked), true))
}
