package site

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"beryl/internal/base/pageurl"
	"beryl/internal/feature/publicread"
	"beryl/internal/rules/markdown"
)

// untitled stands in when a page hides its title and has no heading.
const untitled = "Untitled"

// find returns the page that a request names. If that has another address now, it redirects and here is false.
func (s *Site) find(w http.ResponseWriter, r *http.Request) (page publicread.Page, here bool, err error) {
	slug := r.PathValue("slug")
	if page, err = s.public.FindPage(r.Context(), slug); err != nil {
		return page, false, err
	}
	if hostOf(r) != "" && hostOf(r) != page.Host {
		return page, false, publicread.ErrNotFound
	}
	home := s.addresses.Link(hostOf(r), page.Host, page.Slug)
	if home == pageurl.Prefix+slug && !strings.HasSuffix(r.URL.Path, "/") {
		return page, true, nil
	}
	if id := r.PathValue("id"); id != "" {
		home += "/files/" + url.PathEscape(id) + "/" + url.PathEscape(r.PathValue("name"))
	}
	// no-store is set, so a browser does not keep this and a slug can be changed back.
	http.Redirect(w, r, home, http.StatusMovedPermanently)
	return page, false, nil
}

func (s *Site) servePageOrIndex(w http.ResponseWriter, r *http.Request) error {
	page, here, err := s.find(w, r)
	if errors.Is(err, publicread.ErrNotFound) {
		return s.serveIndex(w, r)
	} else if !here {
		return err
	}
	admitted, ok := publicread.Admit(page, passOf(r))
	if !ok {
		s.visitorOf(w, r)
		return s.askPassword(w, r, http.StatusForbidden, "")
	}
	article, err := s.public.Read(r.Context(), admitted)
	if err != nil {
		return err
	}
	return s.show(w, r, http.StatusOK, "page", s.viewOf(page, article))
}

func (s *Site) viewOf(page publicread.Page, article publicread.Article) view {
	shown := view{
		Title: cmp.Or(page.ShownTitle, untitled), Description: page.Summary, Body: article.HTML, HasMath: article.HasMath,
		URL: s.addresses.Page(page.Host, page.Slug), Indexable: page.Listed,
	}
	shown.Image = wholeURL(shown.URL, article.Image)
	if page.Display.Title {
		shown.Heading = page.ShownTitle
	}
	if page.Display.Dates {
		shown.Published = dateIn(page.CreatedAt, page.Timezone)
		if updated := dateIn(page.PublishedAt, page.Timezone); updated.ISO > shown.Published.ISO {
			shown.Updated = updated
		}
	}
	if page.Display.Tags {
		shown.Tags = page.Tags
	}
	if page.Display.Toc {
		shown.Contents = contents(article.Headings)
	}
	for _, other := range article.Backlinks {
		shown.Entries = append(shown.Entries, entry{Title: cmp.Or(other.ShownTitle, untitled), URL: s.addresses.Link(page.Host, other.Host, other.Slug)})
	}
	if index := article.Index; index != nil {
		shown.Index = &entry{Title: index.Name, URL: s.addresses.Link(page.Host, "", *index.PublicSlug)}
		shown.Feed = s.addresses.Page("", *index.PublicSlug) + feedPath
	}
	return shown
}

// contents returns the top three ranks of headings as levels 1 to 3, or nothing for a single heading.
func contents(headings []markdown.Heading) (listed []markdown.Heading) {
	if len(headings) < 2 {
		return nil
	}
	top := slices.MinFunc(headings, func(a, b markdown.Heading) int { return a.Level - b.Level }).Level
	for _, heading := range headings {
		if heading.Level -= top - 1; heading.Level <= 3 && heading.Text != "" {
			listed = append(listed, heading)
		}
	}
	return listed
}

// wholeURL resolves a picture's address, and is empty unless that is on the web.
func wholeURL(page, picture string) string {
	base, _ := url.Parse(page)
	resolved, err := base.Parse(picture)
	if picture == "" || err != nil || resolved.Scheme != "http" && resolved.Scheme != "https" {
		return ""
	}
	return resolved.String()
}
