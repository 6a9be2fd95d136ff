// Package pageurl spells the addresses of public pages.
package pageurl

import (
	"crypto/rand"
	"net"
	"net/url"
	"regexp"
	"strings"
)

// Prefix is where pages and projects' indexes live, on every host.
const Prefix = "/p/"

// What a slug is, as Go and browsers both read it, and in words.
const (
	SlugPattern = `[a-z0-9\-]{3,80}`
	SlugRule    = "3 to 80 of a-z, 0-9 and dashes"
)

var wholeSlug = regexp.MustCompile("^" + SlugPattern + "$")

// IsSlug reports whether a text can end a page's address.
func IsSlug(text string) bool { return wholeSlug.MatchString(text) }

// RandomSlug returns 80 random bits, which nobody can guess.
func RandomSlug() string { return strings.ToLower(rand.Text()[:16]) }

// Book knows the main address. Custom domains share its scheme and port.
type Book struct{ Base *url.URL }

// Origin returns the scheme and host of a custom domain, or for "" those of the main address.
func (b Book) Origin(host string) string {
	origin := *b.Base
	if host != "" {
		if origin.Host = host; b.Base.Port() != "" {
			origin.Host = net.JoinHostPort(host, b.Base.Port())
		}
	}
	return origin.String()
}

// Page returns a page's whole URL.
func (b Book) Page(host, slug string) string { return b.Origin(host) + Prefix + slug }

// Link is Page as a page on the host from would write it. Within a host it is a path, which works
// under whatever name the visitor reached that host.
func (b Book) Link(from, host, slug string) string {
	if b.Origin(from) == b.Origin(host) {
		return Prefix + slug
	}
	return b.Page(host, slug)
}
