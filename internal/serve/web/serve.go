package web

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/a-h/templ"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/serve/httpx"
	"beryl/internal/serve/oauth"
	"beryl/internal/serve/web/view"
)

// The nonce is for the styles that CodeMirror writes, and typeset math has style attributes. Pictures from elsewhere stay out, as an
// assistant could put what it has read into their addresses.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; style-src-attr 'unsafe-inline'; " +
	"img-src 'self' data:; font-src data:; media-src 'self'; frame-src 'self'; " +
	"connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; frame-ancestors 'none'"

func (a *app) serve(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, sent *http.Request) {
		observe.Of(sent.Context()).Name = sent.Pattern
		r := &request{Request: sent, app: a, w: w, status: http.StatusOK}
		r.answer(handle(r))
	}
}

func (a *app) forAnybody(handle handler) http.HandlerFunc {
	return a.serve(func(r *request) page {
		if !r.ok(r.readForm(limit.OpenRequest)) {
			return nil
		}
		return handle(r)
	})
}

func (a *app) forPerson(handle handler) http.HandlerFunc {
	return a.serve(func(r *request) page {
		err := r.identify()
		if fault.Is(err, model.ErrorCodeUnauthorized) && (r.isNavigation() || r.URL.Path == oauth.AuthorizePath) {
			return r.redirect("/login?next=" + url.QueryEscape(r.URL.RequestURI()))
		} else if !r.ok(err) || !r.ok(r.readForm(limit.Request)) {
			return nil
		}
		r.stayInWorkspace()
		if r.isNavigation() {
			// If this fails, the page starts to follow the feed a moment later.
			feed, _ := operation.Feed.Invoke(r.Context(), r.Service, r.me.Caller, model.FeedInput{FromNow: new(true)})
			r.cursor = feed.Cursor
		}
		shown := handle(r)
		if fault.Is(r.err, model.ErrorCodeNotFound) && r.isNavigation() && r.PathValue("id") != "" {
			return r.inOtherWorkspace(handle)
		}
		return shown
	})
}

func (r *request) isNavigation() bool { return r.Method == http.MethodGet && !r.isPartial() }

func (r *request) readForm(most limit.Limit) error {
	body, err := httpx.ReadBody(r.w, r.Request, most)
	if err != nil {
		return err
	}
	encoded := r.URL.RawQuery
	if r.Method == http.MethodPost {
		encoded = string(body)
	}
	r.Form, err = httpx.ReadForm(encoded)
	return err
}

// answer sends a page, or else what has failed.
func (r *request) answer(shown page) {
	if r.err != nil {
		refusal := fault.Explain(r.Context(), r.err)
		r.status, shown = httpx.Announce(r.w, refusal), view.Failure(refusal)
		if r.isPartial() && r.Header.Get("Beryl-Whole-Page") == "" {
			shown = view.Problem(refusal)
		}
	} else if shown == nil {
		return
	}
	frame := r.frame()
	if r.isNavigation() {
		frame.Flash = r.takeFlash()
	}
	nonce := rand.Text()
	policy := fmt.Sprintf(contentPolicy, nonce)
	if !r.leadsAway { // Chrome holds a form's redirects to this too
		policy += "; form-action 'self'"
	}
	r.w.Header().Set("Content-Security-Policy", policy)
	r.w.Header().Set("Referrer-Policy", "same-origin")
	templ.Handler(shown, templ.WithStatus(r.status)).ServeHTTP(r.w, r.WithContext(templ.WithNonce(frame.Into(r.Context()), nonce)))
}

func (r *request) frame() view.Frame {
	frame := view.Frame{Me: r.me, URL: r.URL, Base: r.BaseURL, Now: time.Now(), Cursor: r.cursor}
	if r.me != nil {
		frame.Now = frame.Now.In(r.me.Zone)
	}
	return frame
}

// inPlainWords is for the API that the app's scripts call, whose refusals people read.
func inPlainWords(api http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		api.ServeHTTP(w, r.WithContext(fault.WithWording(r.Context(), view.Explain)))
	})
}
