package site

import (
	"cmp"
	"net/http"

	"beryl/gen/model"
	"beryl/internal/feature/publicread"
)

// findIndex finds nothing on a custom domain, which serves only its own pages.
func (s *Site) findIndex(r *http.Request) (publicread.Index, error) {
	if hostOf(r) != "" {
		return publicread.Index{}, publicread.ErrNotFound
	}
	return s.public.FindIndex(r.Context(), r.PathValue("slug"))
}

func (s *Site) serveIndex(w http.ResponseWriter, r *http.Request) error {
	index, err := s.findIndex(r)
	if err != nil {
		return err
	}
	shown := view{
		Title: index.Name, Description: index.Description, URL: s.addresses.Page("", r.PathValue("slug")),
		Indexable: index.Visibility == model.VisibilityPublic,
	}
	if shown.Indexable {
		shown.Feed = shown.URL + feedPath
	}
	for _, page := range index.Pages {
		listed := entry{Title: cmp.Or(page.ShownTitle, untitled), URL: s.addresses.Link("", page.Host, page.Slug), Summary: page.Summary}
		if page.Display.Dates {
			listed.Date = dateIn(page.CreatedAt, page.Timezone)
		}
		shown.Entries = append(shown.Entries, listed)
	}
	return s.show(w, r, http.StatusOK, "index", shown)
}
