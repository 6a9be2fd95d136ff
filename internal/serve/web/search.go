package web

import (
	"strings"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

// search finds nothing for a blank query.
func (r *request) search(limit *int) model.SearchResults {
	if strings.TrimSpace(r.Form.Get("query")) == "" {
		return model.SearchResults{}
	}
	return run(r, operation.Search, model.SearchInput{
		Query: r.Form.Get("query"), Type: (*model.Searchable)(r.text("type")), ProjectID: r.optionalID("project_id"), Tag: r.text("tag"),
		Limit: limit, Cursor: r.text("cursor"),
	})
}

func showSearch(r *request) page { return view.Search(r.search(nil)) }

func suggest(r *request) page { return view.Suggestions(r.search(new(8))) }
