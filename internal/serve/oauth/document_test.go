package oauth_test

import (
	"context"
	"encoding/json"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/internal/serve/oauth"
	"beryl/internal/serve/outbound"
	"beryl/internal/serve/server"
)

// The name is in httptest's certificate. Nothing is ever dialled but the test's own server.
const documentURL = "https://example.com/client.json"

type host struct {
	flow
	dialled atomic.Int32
}

// hosting serves a client's document under a name that resolves to an address.
func hosting(t *testing.T, address string, serve http.HandlerFunc) *host {
	site, h := httptest.NewTLSServer(serve), new(host)
	t.Cleanup(site.Close)
	h.flow = beginWith(t, server.Options{Network: &outbound.Network{
		LookUp: func(context.Context, string, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr(address)}, nil
		},
		Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			h.dialled.Add(1)
			return new(net.Dialer).DialContext(ctx, network, site.Listener.Addr().String())
		},
		TLS: site.Client().Transport.(*http.Transport).TLSClientConfig,
	}})
	h.id = documentURL
	return h
}

const publicAddress = "11.0.0.1"

func document(changes args) http.HandlerFunc {
	fields := args{"client_id": documentURL, "client_name": "Described", "redirect_uris": []string{redirect}}
	maps.Copy(fields, changes)
	return func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(fields) }
}

func TestAClientIsKnownByItsDocument(t *testing.T) {
	t.Parallel()
	h := hosting(t, publicAddress, document(args{"token_endpoint_auth_method": "private_key_jwt", "token_endpoint_auth_methods_supported": []string{"none", "private_key_jwt"}}))
	h.owner.Visitor().Get(h.address())
	assert.Zero(t, h.dialled.Load(), "nothing is fetched before signing in")
	assert.Regexp(t, `Connect Described\?.*comes from <b>example.com`, h.person.Read(h.address()))
	assert.True(t, h.works(h.refresh(h.exchange(h.code()).RefreshToken)))
	assert.Equal(t, http.StatusBadRequest, h.person.Get(h.address("redirect_uri", "https://other.example/")).Status)
	assert.EqualValues(t, 1, h.dialled.Load(), "it is cached")
}

func TestABadDocumentIsRefused(t *testing.T) {
	t.Parallel()
	for reason, serve := range map[string]http.HandlerFunc{
		"its own address": document(args{"client_id": documentURL + "?"}),
		"client_name":     document(args{"client_name": nil}),
		"method none":     document(args{"token_endpoint_auth_method": "client_secret_post"}),
		"redirect URI":    document(args{"redirect_uris": []string{"javascript:1"}}),
		"larger than":     document(args{"padding": strings.Repeat("x", 20_000)}),
		"answered 302":    http.RedirectHandler("/moved", http.StatusFound).ServeHTTP,
		"answered 404":    http.NotFound,
	} {
		h := hosting(t, publicAddress, serve)
		assert.Contains(t, string(h.person.Get(h.address()).Body), reason)
		assert.EqualValues(t, 1, h.dialled.Load(), reason)
	}
}

func TestAClientWhoseDocumentCannotBeFetchedReturnsOnlyToItsOwnSiteOrThisComputer(t *testing.T) {
	t.Parallel()
	for _, serve := range []http.HandlerFunc{
		func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) },
		func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		h := hosting(t, publicAddress, serve)
		for _, back := range []string{"https://example.com/callback", "http://127.0.0.1:4567/callback"} {
			assert.Regexp(t, `Connect example.com\?.*could not fetch`, h.person.Read(h.address("redirect_uri", back)))
			assert.True(t, h.works(h.exchange(h.code("redirect_uri", back), "redirect_uri", back)))
		}
		for _, back := range []string{redirect, "https://example.com.other.example/", "https://example.com:8443/", "https://example.com/go?to=elsewhere", "cursor://app/cb", ""} {
			assert.Equal(t, http.StatusBadRequest, h.person.Get(h.address("redirect_uri", back)).Status, back)
		}
		assert.EqualValues(t, 1, h.dialled.Load())
	}
}

func TestOnlyAPublicAddressIsDialled(t *testing.T) {
	t.Parallel()
	for _, address := range []string{
		"127.0.0.1", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.0.1", "169.254.0.1", "100.64.0.1", "224.0.0.1", "255.255.255.255",
		"::1", "::", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::",
	} {
		documents := oauth.NewDocuments(outbound.Network{
			LookUp: func(context.Context, string, string) ([]netip.Addr, error) {
				return []netip.Addr{netip.MustParseAddr(address)}, nil
			},
			Dial: func(context.Context, string, string) (net.Conn, error) {
				t.Errorf("%s was dialled", address)
				return nil, net.ErrClosed
			},
		})
		client, err := documents.Describe(t.Context(), documentURL)
		assert.Equal(t, []any{nil, true}, []any{err, client.IsUnfetched}, "a name that leads to %s tells no more than one that leads nowhere", address)
		_, err = documents.Describe(t.Context(), "https://"+net.JoinHostPort(address, "443")+"/client.json")
		assert.ErrorContains(t, err, "public address", address)
	}
}
