package server

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/hostname"
	"beryl/internal/serve/httpx"
)

// guard keeps other sites' pages out. They can reach Beryl under a host name of their own (DNS
// rebinding) or under Beryl's, and then show in Origin.
func guard(hosts hostname.Hosts, next http.Handler) http.Handler {
	return ownHostOnly(hosts, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		own := []string{"", hosts.Base.String(), hosts.OriginOf(r.Host)}
		if hostname.Of(r.Host) != hosts.Base.Hostname() || hosts.Base.Scheme == "http" {
			own = append(own, "http://"+strings.ToLower(r.Host)) // the page came from the very address that it now calls
		}
		if origin := r.Header.Get("Origin"); !slices.Contains(own, strings.ToLower(origin)) {
			httpx.WriteError(w, r, fault.New(model.ErrorCodeForbidden,
				"Pages from %s may not call Beryl. Call it from a program, not from a browser.", fault.Excerpt(origin)))
			return
		}
		next.ServeHTTP(w, r)
	}))
}

func ownHostOnly(hosts hostname.Hosts, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !hosts.AnswersTo(r.Host) {
			httpx.WriteError(w, r, fault.New(model.ErrorCodeForbidden,
				"Beryl does not answer to the host %s. Use its base URL, or start it with this name as --allowed-host (BERYL_ALLOWED_HOST).",
				fault.Excerpt(hostname.Of(r.Host))))
			return
		}
		next.ServeHTTP(w, r)
	})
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
				httpx.WriteError(w, r, fault.Panicked(cause))
			}
		}()
		next.ServeHTTP(w, r)
	})
}
