package oauth

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"beryl/internal/identity/oauthgrant"
	"beryl/internal/serve/outbound"
)

// cannotFetch is true of the answers that say nothing of a document: its server, or a proxy, turns Beryl away or is down.
func cannotFetch(status int) bool {
	return status >= http.StatusUnauthorized && status != http.StatusNotFound && status != http.StatusGone
}

// isPublicHost is false for what is plainly not on the internet. A name is not looked up, since the answer would tell of a private network.
func isPublicHost(name string) bool {
	if ip, err := netip.ParseAddr(name); err == nil {
		return outbound.IsPublic(ip.Unmap())
	}
	return strings.Contains(name, ".") && !strings.HasSuffix(name, ".localhost")
}

// unfetched stands in for a client whose document cannot be had. It goes by its host's name.
func unfetched(id string) (oauthgrant.Client, error) {
	address, _ := url.Parse(id) // it has been checked
	if !isPublicHost(strings.ToLower(address.Hostname())) {
		return oauthgrant.Client{}, unusable("it is not at a public address")
	}
	return oauthgrant.Client{ID: id, Name: fmt.Sprintf("%.100s", address.Hostname()), IsUnfetched: true}, nil
}
