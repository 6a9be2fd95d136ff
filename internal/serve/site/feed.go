package site

import (
	"cmp"
	"encoding/xml"
	"net/http"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/feature/publicread"
)

const (
	feedPath    = "/feed.xml"
	feedEntries = 50
)

type (
	atomFeed struct {
		XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
		ID       string      `xml:"id"`
		Title    string      `xml:"title"`
		Subtitle string      `xml:"subtitle,omitempty"`
		Author   string      `xml:"author>name"`
		Updated  time.Time   `xml:"updated"`
		Links    []atomLink  `xml:"link"`
		Entries  []atomEntry `xml:"entry"`
	}
	atomEntry struct {
		ID      string    `xml:"id"`
		Title   string    `xml:"title"`
		Link    atomLink  `xml:"link"`
		Updated time.Time `xml:"updated"`
		Summary string    `xml:"summary,omitempty"`
	}
	atomLink struct {
		Rel  string `xml:"rel,attr"`
		Href string `xml:"href,attr"`
	}
)

func (s *Site) findPublicIndex(r *http.Request) (publicread.Index, error) {
	index, err := s.findIndex(r)
	if err == nil && index.Visibility != model.VisibilityPublic {
		err = publicread.ErrNotFound
	}
	return index, err
}

func (s *Site) serveFeed(w http.ResponseWriter, r *http.Request) error {
	index, err := s.findPublicIndex(r)
	if err != nil {
		return err
	}
	home := s.addresses.Page("", r.PathValue("slug"))
	feed := atomFeed{
		ID: atomID(index.ID), Title: index.Name, Subtitle: index.Description, Author: index.Name, Updated: toSecond(index.CreatedAt),
		Links: []atomLink{{"alternate", home}, {"self", home + feedPath}},
	}
	for _, page := range index.Pages[:min(len(index.Pages), feedEntries)] {
		updated := toSecond(page.PublishedAt)
		feed.Entries = append(feed.Entries, atomEntry{
			ID: atomID(page.NoteID), Title: cmp.Or(page.ShownTitle, untitled), Summary: page.Summary, Updated: updated,
			Link: atomLink{"alternate", s.addresses.Page(page.Host, page.Slug)},
		})
		if updated.After(feed.Updated) {
			feed.Updated = updated
		}
	}
	return sendXML(w, r, "application/atom+xml", feed)
}

// atomID survives a change of address, and does not give away the record's own id.
func atomID(record uuid.UUID) string { return uuid.NewSHA1(record, nil).URN() }

func toSecond(instant time.Time) time.Time { return instant.UTC().Truncate(time.Second) }

func sendXML(w http.ResponseWriter, r *http.Request, mediaType string, document any) error {
	content, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.Header().Del("X-Robots-Tag")
	send(w, r, append([]byte(xml.Header), content...))
	return nil
}
