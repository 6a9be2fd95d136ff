package server

import (
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/transport"
)

// guard keeps other sites' pages out. They can reach Beryl under a host name of their own (DNS
// rebinding) or under Beryl's, and then show in Origin.
func guard(base *url.URL, next http.Handler) http.Handler {
	return ownHostOnly(base, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, base.String()) && !isDirect(origin, r.Host) {
			transport.WriteError(w, r, fault.New(model.ErrorCodeForbidden,
				"Pages from %s may not call Beryl. Call it from a program, not from a browser.", fault.Excerpt(origin)))
			return
		}
		next.ServeHTTP(w, r)
	}))
}

func ownHostOnly(base *url.URL, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isOwnHost(base, r.Host) {
			transport.WriteError(w, r, fault.New(model.ErrorCodeForbidden,
				"Beryl does not answer to the host %s. Use its base URL, or start it with this address as --base-url.", fault.Excerpt(r.Host)))
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isOwnHost(base *url.URL, host string) bool {
	return hostName(host) == base.Hostname() || needsNoDNS(host)
}

// hostName is a Host header without its port, its case or a final dot.
func hostName(host string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}

// isDirect reports whether a page came from the very address that it now calls.
func isDirect(origin, host string) bool { return origin == "http://"+host && needsNoDNS(host) }

// needsNoDNS is true of the hosts that no other site can point at Beryl.
func needsNoDNS(host string) bool {
	name := hostName(host)
	_, err := netip.ParseAddr(name)
	return err == nil || name == "localhost"
}

// inert tells browsers to run, sniff and keep nothing that Beryl sends. That covers uploaded files;
// public pages set headers of their own.
func inert(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "sandbox; default-src 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// survivePanic answers in the one error shape where net/http would only drop the connection.
func survivePanic(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			cause := recover()
			if err, ok := cause.(error); ok && errors.Is(err, http.ErrAbortHandler) {
				panic(cause)
			} else if cause != nil {
				transport.WriteError(w, r, fault.Panicked(cause))
			}
		}()
		next.ServeHTTP(w, r)
	})
}
