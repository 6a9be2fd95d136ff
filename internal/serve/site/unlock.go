package site

import (
	"crypto/rand"
	"errors"
	"net/http"

	"beryl/internal/base/fault"
	"beryl/internal/base/pageurl"
	"beryl/internal/feature/publicread"
	"beryl/internal/op/guess"
	"beryl/internal/serve/httpx"
)

const passCookie, browserCookie = "beryl_pass", "beryl_visitor"

// visitorOf names the browser if it has no name, so that its guesses are counted apart from others' at its address.
func (s *Site) visitorOf(w http.ResponseWriter, r *http.Request) publicread.Visitor {
	visitor := publicread.Visitor{Address: httpx.Source(r), Browser: rand.Text(), IsNew: true}
	if cookie, err := r.Cookie(browserCookie); err == nil && len(cookie.Value) == len(visitor.Browser) {
		visitor.Browser, visitor.IsNew = cookie.Value, false
	} else {
		s.setCookie(w, r, browserCookie, visitor.Browser)
	}
	return visitor
}

func (s *Site) setCookie(w http.ResponseWriter, r *http.Request, name, value string) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: pageurl.Prefix + r.PathValue("slug"), MaxAge: int(publicread.PassLifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.addresses.Base.Scheme == "https",
	})
}

func passOf(r *http.Request) string {
	if cookie, err := r.Cookie(passCookie); err == nil {
		return cookie.Value
	}
	return ""
}

// askPassword shows nothing of the page, not even its title.
func (s *Site) askPassword(w http.ResponseWriter, r *http.Request, status int, problem string) error {
	return s.show(w, r, status, "locked", view{Title: "This page has a password", Notice: problem})
}

func (s *Site) unlock(w http.ResponseWriter, r *http.Request) error {
	page, here, err := s.find(w, r)
	if !here {
		return err
	}
	path := pageurl.Prefix + page.Slug
	if page.PasswordHash != nil {
		const largestForm = 4 << 10
		r.Body = http.MaxBytesReader(w, r.Body, largestForm)
		pass, err := s.public.Unlock(r.Context(), page, r.PostFormValue("password"), s.visitorOf(w, r))
		if err != nil {
			return s.refuseGuess(w, r, err)
		}
		w.Header().Del("Set-Cookie") // who has a pass needs no name
		s.setCookie(w, r, passCookie, pass)
	}
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}

func (s *Site) refuseGuess(w http.ResponseWriter, r *http.Request, err error) error {
	if tooMany, ok := errors.AsType[*fault.Error](err); ok {
		return s.askPassword(w, r, httpx.Announce(w, tooMany.Reply), tooMany.Reply.Message)
	}
	if errors.Is(err, guess.ErrWrong) {
		return s.askPassword(w, r, http.StatusForbidden, "That is not the password.")
	}
	return err
}
