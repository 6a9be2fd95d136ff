package site

import (
	"encoding/xml"
	"fmt"
	"net/http"

	"beryl/internal/base/pageurl"
	"beryl/internal/feature/agenda"
)

const (
	sitemapPath    = "/sitemap.xml"
	sitemapEntries = 50_000 // the protocol's limit
)

type (
	sitemap struct {
		XMLName xml.Name       `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		URLs    []sitemapEntry `xml:"url"`
	}
	sitemapEntry struct {
		Location string `xml:"loc"`
		Modified string `xml:"lastmod,omitempty"`
	}
)

func (s *Site) serveSitemap(w http.ResponseWriter, r *http.Request) error {
	index, err := s.findPublicIndex(r)
	if err != nil {
		return err
	}
	listed := sitemap{URLs: []sitemapEntry{{Location: s.addresses.Page("", r.PathValue("slug"))}}}
	for _, page := range index.Pages[:min(len(index.Pages), sitemapEntries-1)] {
		entry := sitemapEntry{Location: s.addresses.Page(page.Host, page.Slug)}
		if page.Display.Dates {
			entry.Modified = dateIn(page.PublishedAt, page.Timezone).ISO
		}
		listed.URLs = append(listed.URLs, entry)
	}
	return sendXML(w, r, "application/xml", listed)
}

// serveRobots names the sitemaps that list this host's pages; crawlers trust a sitemap for pages
// outside its own folder or host only when robots.txt names it.
func (s *Site) serveRobots(w http.ResponseWriter, r *http.Request) error {
	slugs, err := s.public.PublicIndexes(r.Context(), hostOf(r))
	if err != nil {
		return err
	}
	rules := fmt.Appendf(nil, "User-agent: *\nAllow: %s\nAllow: %s\nDisallow: /\n", pageurl.Prefix, agenda.CalendarPrefix) // some calendar services obey it
	for _, slug := range slugs {
		rules = fmt.Appendf(rules, "Sitemap: %s%s\n", s.addresses.Page("", slug), sitemapPath)
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	send(w, r, rules)
	return nil
}
