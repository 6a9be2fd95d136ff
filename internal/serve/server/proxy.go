package server

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/hostname"
	"beryl/internal/feature/publicread"
	"beryl/internal/serve/httpx"
)

// behind gives a request from a trusted proxy the host and the address that the proxy saw.
// The scheme is always the base URL's.
func behind(proxies []netip.Prefix, next http.Handler) http.Handler {
	isTrusted := func(address netip.Addr) bool {
		return slices.ContainsFunc(proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address.Unmap()) })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if client := httpx.Source(r); isTrusted(client) {
			// Each proxy adds to the end, so all before the first stranger is that stranger's own claim.
			for _, hop := range slices.Backward(listIn(r, "X-Forwarded-For")) {
				address, err := netip.ParseAddr(hop)
				if err != nil || !isTrusted(client) {
					break
				}
				client = address
			}
			hosts := listIn(r, "X-Forwarded-Host")
			r = r.Clone(r.Context())
			r.RemoteAddr, r.Host = netip.AddrPortFrom(client, 0).String(), cmp.Or(hosts[len(hosts)-1], r.Host)
		}
		next.ServeHTTP(w, r)
	})
}

// listIn has one blank item for a missing header.
func listIn(r *http.Request, header string) []string {
	return strings.Split(strings.ReplaceAll(strings.Join(r.Header.Values(header), ","), " ", ""), ",")
}

// mayCertify answers Caddy's on-demand TLS: 200 for the base URL's host and for verified domains.
func mayCertify(base *url.URL, public *publicread.Service) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		query, err := httpx.ReadForm(r.URL.RawQuery)
		host := hostname.Of(query.Get("domain"))
		isServed := host == base.Hostname()
		if err == nil && !isServed {
			isServed, err = public.IsCustomDomain(r.Context(), host)
		}
		if err == nil && !isServed {
			err = fault.New(model.ErrorCodeNotFound, "Beryl does not serve this domain.")
		}
		if err != nil {
			httpx.WriteError(w, r, err)
		}
	}
}
