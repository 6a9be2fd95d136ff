package server_test

import (
	"net/http"
	"net/netip"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/internal/apptest"
	"beryl/internal/serve/server"
)

func TestCertificatesAreOnlyForHostsThatAreServed(t *testing.T) {
	t.Parallel()
	client := apptest.StartWith(t, server.Options{BaseURL: &url.URL{Scheme: "https", Host: "beryl.example"}}).NewUser("UTC").Client(apptest.REST)
	verified, pending := client.User.NewDomain("a").Host, client.User.NewDomain("b").Host
	apptest.Query[bool](t, `UPDATE domains SET verified_at = NULL WHERE host = $1 RETURNING true`, pending)
	for domain, want := range map[string]bool{"Beryl.example": true, verified: true, pending: false, "sub.beryl.example": false, "127.0.0.1": false, "": false, "%00": false} {
		assert.Equal(t, want, client.Visitor().Get(client.URL+"/tls/ask?domain="+domain).Status == http.StatusOK, domain)
	}
}

func TestAForwardedHostCountsOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	for proxy, want := range map[string]int{"127.0.0.1/32": http.StatusNotFound, "10.0.0.0/8": http.StatusOK} {
		client := apptest.StartWith(t, server.Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix(proxy)}}).NewUser("UTC").Client(apptest.REST)
		assert.Equal(t, want, client.Visitor().Get(client.URL+"/login", "X-Forwarded-Host", client.User.NewDomain("a").Host).Status, "a custom domain has no app")
		metadata := client.Visitor().Get(client.URL+"/.well-known/oauth-authorization-server", "X-Forwarded-Host", "localhost", "X-Forwarded-Proto", "https")
		assert.Contains(t, string(metadata.Body), `"issuer":"`+client.URL+`"`)
	}
}
