// Package hostname knows the names by which clients may reach Beryl.
package hostname

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Hosts are the names by which clients reach Beryl: the base URL's, this machine's, and those that the operator has allowed.
type Hosts struct {
	Base *url.URL
	// Allowed are host names or addresses, each with a port or without.
	Allowed []string
	// Port is the one that Beryl listens on.
	Port string
}

// Of is a Host header without its port, its case or a final dot.
func Of(host string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}

// AnswersTo reports whether a Host header is one that no other site can have pointed at Beryl.
func (h Hosts) AnswersTo(host string) bool {
	name := Of(host)
	_, err := netip.ParseAddr(name)
	return err == nil || name == "localhost" || name == h.Base.Hostname() ||
		slices.ContainsFunc(h.Allowed, func(allowed string) bool { return Of(allowed) == name })
}

// IsAlias reports whether a URL's origin is this very server. It is stricter than AnswersTo, since a token
// that is asked for in the name of some other address would be sent there.
func (h Hosts) IsAlias(other *url.URL) bool {
	name, port := Of(other.Host), portOf(other)
	isUsualPort := port != "" && (port == h.Port || port == portOf(h.Base))
	if ip, _ := netip.ParseAddr(name); ip.IsLoopback() || name == "localhost" {
		if isUsualPort && other.Scheme == "http" {
			return true
		}
	}
	return strings.EqualFold(other.Scheme+"://"+other.Host, h.Base.String()) || slices.ContainsFunc(h.Allowed, func(allowed string) bool {
		named := (&url.URL{Host: allowed}).Port()
		return Of(allowed) == name && (named == "" && isUsualPort || named != "" && named == port)
	})
}

// OriginOf returns the origin that a request with a Host header was sent to if that is an alias, and otherwise the base URL.
func (h Hosts) OriginOf(host string) string {
	origin := &url.URL{Scheme: h.Base.Scheme, Host: strings.ToLower(host)}
	if origin.Host != h.Base.Host && origin.Port() == h.Port && h.Port != "" { // it has come past any proxy
		origin.Scheme = "http"
	}
	if !h.IsAlias(origin) {
		origin = h.Base
	}
	return origin.String()
}

// portOf is empty for a URL that is not on the web.
func portOf(address *url.URL) string {
	usual, isWeb := map[string]string{"http": "80", "https": "443"}[address.Scheme]
	if !isWeb {
		return ""
	}
	return cmp.Or(address.Port(), usual)
}
