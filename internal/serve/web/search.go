package web

import (
	"strings"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

// search finds nothing for a blank query.
func (r *request) search(asked args) model.SearchResults {
	if strings.TrimSpace(r.Form.Get("query")) == "" {
		return model.SearchResults{}
	}
	return run[model.SearchResults](r, operation.Search, r.with(asked, "query", "type", "project_id", "tag", "cursor"))
}

func showSearch(r *request) page { return view.Search(r.search(args{})) }

func suggest(r *request) page { return view.Suggestions(r.search(args{"limit": 8})) }
