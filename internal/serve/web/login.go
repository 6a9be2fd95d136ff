package web

import (
	"cmp"
	"net/http"
	"time"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/identity/session"
	"beryl/internal/op"
	"beryl/internal/serve/oauth"
	"beryl/internal/serve/web/view"
)

const (
	loginCookie     = "beryl_login"
	workspaceCookie = "beryl_workspace"
	flashCookie     = "beryl_flash"
	// knownCookie has the hashes of the browser's last few logins, and outlives them.
	knownCookie = "beryl_known"

	// longestCookie is what browsers allow. The server decides when a login ends.
	longestCookie = 400 * 24 * time.Hour
	removeCookie  = -time.Second
)

func (a *app) isSecure() bool { return a.BaseURL.Scheme == "https" }

// cookieName has the prefix that keeps a sibling host from planting the cookie.
func (a *app) cookieName(name string) string {
	if a.isSecure() {
		return "__Host-" + name
	}
	return name
}

func (a *app) cookie(r *http.Request, name string) string {
	cookie, err := r.Cookie(a.cookieName(name))
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (r *request) setCookie(name, value string, lifetime time.Duration) {
	http.SetCookie(r.w, &http.Cookie{
		Name: r.cookieName(name), Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, Secure: r.isSecure(), SameSite: http.SameSiteLaxMode,
	})
}

// authenticate finds the login's caller. An open page names its own workspace, so that a switch in
// another tab does not move what is typed in this one.
func (a *app) authenticate(r *http.Request) (*op.Caller, error) {
	named := r.Header.Get(op.WorkspaceHeader)
	caller, err := a.Service.AuthenticateLogin(r.Context(), a.cookie(r, loginCookie), cmp.Or(named, a.cookie(r, workspaceCookie)), named != "")
	if err == nil {
		caller.Browser, caller.IdempotencyKey = a.browserOf(r), r.Header.Get("Idempotency-Key")
	}
	return caller, err
}

// workspaceFromQuery lets a picture, a download or a plain form name its workspace, since they can send no header.
func workspaceFromQuery(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if query := r.URL.Query(); r.Method == http.MethodGet && query.Has(view.WorkspaceParameter) && r.URL.Path != oauth.AuthorizePath {
			r = r.Clone(r.Context())
			r.Header.Set(op.WorkspaceHeader, query.Get(view.WorkspaceParameter))
			query.Del(view.WorkspaceParameter)
			r.URL.RawQuery = query.Encode()
		}
		next.ServeHTTP(w, r)
	})
}

// stayInWorkspace has the links and redirects of a page that names its workspace lead there too.
func (r *request) stayInWorkspace() {
	if named := r.Header.Get(op.WorkspaceHeader); named != "" && named != r.cookie(r.Request, workspaceCookie) {
		r.setCookie(workspaceCookie, r.me.WorkspaceID.String(), longestCookie)
	}
}

// userHeader tells the service worker whose pages it keeps. It clears them when that changes.
const userHeader = "Beryl-User"

func (r *request) identify() error {
	caller, err := r.authenticate(r.Request)
	if fault.Is(err, model.ErrorCodeUnauthorized) {
		r.w.Header().Set(userHeader, "nobody")
	}
	if err != nil {
		return err
	}
	r.w.Header().Set(userHeader, caller.UserID.String())
	r.me, err = session.Of(r.Context(), r.Database, caller)
	return err
}

// inOtherWorkspace looks for a record that the current one lacks, since a link to it names no workspace.
func (r *request) inOtherWorkspace(handle handler) page {
	for _, other := range r.me.Workspaces() {
		if other.WorkspaceID == r.me.WorkspaceID {
			continue
		}
		there := *r
		there.Request, there.err = r.Clone(r.Context()), nil
		there.Header.Set(op.WorkspaceHeader, other.WorkspaceID.String())
		if !there.ok(there.identify()) {
			continue
		}
		if shown := handle(&there); !fault.Is(there.err, model.ErrorCodeNotFound) {
			*r = there
			r.setCookie(workspaceCookie, other.WorkspaceID.String(), longestCookie)
			return shown
		}
	}
	return nil
}

func switchWorkspace(r *request) page {
	r.setCookie(workspaceCookie, r.id("id").String(), longestCookie)
	return r.redirect("/")
}
