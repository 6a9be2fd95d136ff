package site

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"time"

	"beryl/internal/base/pageurl"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tex"
)

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/theme.css
	theme []byte
	//go:embed assets/prose.css
	prose []byte
	//go:embed assets/site.css
	layout []byte

	stylesheet = slices.Concat(theme, prose, layout)

	templates = template.Must(template.New("").Funcs(template.FuncMap{
		"stylesheet":     func() string { return stylesheetURL },
		"mathStylesheet": func() string { return MathStylesheetURL },
	}).ParseFS(templateFiles, "assets/*.html"))
	stylesheetURL = stylesheetPath + "?" + digest(stylesheet)
	// MathStylesheetURL is for the pages that have math.
	MathStylesheetURL = mathStylesheetPath + "?" + digest(tex.Stylesheet)
)

// No slug holds an underscore.
const stylesheetPath, mathStylesheetPath = pageurl.Prefix + "_/site.css", pageurl.Prefix + "_/math.css"

// view is all that a template can show.
type view struct {
	Title, Description, Notice string
	// URL and Image are whole URLs, for link previews.
	URL, Image, Feed string
	Indexable        bool

	Heading            string
	Published, Updated *date
	Tags               []string
	Contents           []markdown.Heading
	Body               template.HTML
	HasMath            bool
	Index              *entry
	// Entries are a page's backlinks, or an index's pages.
	Entries []entry
}

type entry struct {
	Title, URL, Summary string
	Date                *date
}

type date struct{ ISO, Text string }

// dateIn is a day as the publisher had it.
func dateIn(instant time.Time, timezone string) *date {
	if zone, err := dates.Zone(timezone); err == nil {
		instant = instant.In(zone)
	}
	return &date{instant.Format(time.DateOnly), instant.Format("2 January 2006")}
}

func (s *Site) show(w http.ResponseWriter, r *http.Request, status int, name string, shown view) error {
	var page bytes.Buffer
	if err := templates.ExecuteTemplate(&page, name, shown); err != nil {
		return err
	}
	media, forMath := "'self' https:", ""
	if shown.HasMath {
		forMath = "; style-src-attr 'unsafe-inline'; font-src data:"
	}
	if s.addresses.Base.Scheme == "http" { // an embedded page's files may be on another of Beryl's hosts
		media += " http:"
	}
	w.Header().Set("Content-Security-Policy", fmt.Sprintf(
		"default-src 'none'; style-src 'self'; img-src %s; media-src %[1]s; form-action 'self'; base-uri 'none'; frame-ancestors 'none'%s", media, forMath))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if status != http.StatusOK {
		w.WriteHeader(status)
		_, _ = w.Write(page.Bytes())
		return nil
	}
	if shown.Indexable {
		w.Header().Del("X-Robots-Tag")
	}
	send(w, r, page.Bytes())
	return nil
}

func send(w http.ResponseWriter, r *http.Request, content []byte) {
	revalidate(w, digest(content))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// revalidate lets a browser keep a copy but never use it unasked, so that a takedown, an expiry
// or a new password holds at once. Shared caches keep nothing.
func revalidate(w http.ResponseWriter, etag string) {
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("ETag", `"`+etag+`"`)
}

func digest(content []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(content)) }

func serveStylesheet(content []byte) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable") // its URL changes with it
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
		return nil
	}
}
