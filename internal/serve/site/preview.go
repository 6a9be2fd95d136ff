package site

import (
	"net/http"
	"time"

	"beryl/gen/model"
	"beryl/internal/feature/publicread"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tag"
)

// Draft is a note that is not published as it is now.
type Draft struct {
	Title, Timezone string
	// Source leads only to what visitors could reach.
	Source  markdown.Source
	Display model.Display
	// OwnTags are the note's tags but for those in its text.
	OwnTags []string
}

// Preview shows a draft as visitors would get it, for a caller who may read its note.
func (s *Site) Preview(w http.ResponseWriter, r *http.Request, draft Draft) (err error) {
	page := publicread.Page{Display: draft.Display, Timezone: draft.Timezone, CreatedAt: time.Now(), PublishedAt: time.Now()}
	if draft.Display.Title {
		page.ShownTitle = draft.Title
	}
	var article publicread.Article
	if article.Page, err = markdown.Render(draft.Source, page.ShownTitle); err != nil {
		return err
	}
	page.Tags = tag.Union(draft.OwnTags, article.Tags)
	w.Header().Set("Referrer-Policy", "no-referrer")
	return s.show(w, r, http.StatusOK, "page", s.viewOf(page, article))
}
