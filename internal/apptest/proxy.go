package apptest

import (
	"bytes"
	"io"
	"net/http/httptest"
	"net/http/httputil"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Proxy starts a reverse proxy and returns its URL. It reads each body first: net/http closes
// that once the reply begins, and a request that is still being passed on would lose its connection.
func Proxy(t testing.TB, rewrite func(*httputil.ProxyRequest)) string {
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		if r.Out.Body != nil {
			body, err := io.ReadAll(r.Out.Body)
			assert.NoError(t, err)
			r.Out.Body = io.NopCloser(bytes.NewReader(body))
		}
		rewrite(r)
	}})
	t.Cleanup(proxy.Close)
	return proxy.URL
}
