// Package site serves public pages. They need no JavaScript and are allowed none.
package site

import (
	"context"
	"errors"
	"net/http"

	"beryl/internal/base/fault"
	"beryl/internal/base/pageurl"
	"beryl/internal/feature/publicread"
	"beryl/internal/rules/tex"
	"beryl/internal/serve/httpx"
)

// Site serves the pages of the main address and of every custom domain.
type Site struct {
	public    *publicread.Service
	addresses pageurl.Book
	routes    *http.ServeMux
}

// New makes a Site.
func New(public *publicread.Service, addresses pageurl.Book) *Site {
	s := &Site{public, addresses, http.NewServeMux()}
	const page = pageurl.Prefix + "{slug}"
	for pattern, serve := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET " + page:                        s.servePageOrIndex,
		"GET " + page + "/{$}":               s.servePageOrIndex,
		"POST " + page:                       s.unlock,
		"GET " + page + "/files/{id}/{name}": s.serveFile,
		"GET " + page + feedPath:             s.serveFeed,
		"GET " + page + sitemapPath:          s.serveSitemap,
		"GET " + stylesheetPath:              serveStylesheet(stylesheet),
		"GET " + mathStylesheetPath:          serveStylesheet(tex.Stylesheet),
		"GET /robots.txt":                    s.serveRobots,
		"/":                                  func(http.ResponseWriter, *http.Request) error { return publicread.ErrNotFound },
	} {
		s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := serve(w, r); err != nil {
				s.serveError(w, r, err)
			}
		})
	}
	return s
}

type hostKey struct{}

// On returns the handler for a custom domain, or for "" the main address.
func (s *Site) On(host string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A page's address may be its only protection, so it is not passed on to the sites that it links to.
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Robots-Tag", "noindex")
		s.routes.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), hostKey{}, host)))
	})
}

func hostOf(r *http.Request) string { return r.Context().Value(hostKey{}).(string) }

func (s *Site) serveError(w http.ResponseWriter, r *http.Request, err error) {
	status, shown := http.StatusNotFound, view{Title: "Page not found", Notice: "There is no page at this address. It may have been taken down."}
	if !errors.Is(err, publicread.ErrNotFound) {
		status = httpx.Announce(w, fault.Explain(r.Context(), err))
		shown = view{Title: "Something went wrong", Notice: "The page cannot be shown just now. Try again in a moment."}
	}
	_ = s.show(w, r, status, "notice", shown) // this template cannot fail
}
