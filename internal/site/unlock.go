package site

import (
	"errors"
	"math"
	"net/http"
	"strconv"

	"beryl/internal/address"
	"beryl/internal/password"
	"beryl/internal/visit"
)

const passCookie = "beryl_pass"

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
	path := address.Prefix + page.Slug
	if page.PasswordHash != nil {
		const largestForm = 4 << 10
		r.Body = http.MaxBytesReader(w, r.Body, largestForm)
		pass, err := s.public.Unlock(r.Context(), page, r.PostFormValue("password"))
		if err != nil {
			return s.refuseGuess(w, r, err)
		}
		http.SetCookie(w, &http.Cookie{
			Name: passCookie, Value: pass, Path: path, MaxAge: int(visit.PassLifetime.Seconds()),
			HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.addresses.Base.Scheme == "https",
		})
	}
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}

func (s *Site) refuseGuess(w http.ResponseWriter, r *http.Request, err error) error {
	if tooMany, ok := errors.AsType[visit.TooManyGuessesError](err); ok {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(tooMany.Wait.Seconds()))))
		return s.askPassword(w, r, http.StatusTooManyRequests, password.TooManyGuesses(tooMany.Wait))
	}
	if errors.Is(err, visit.ErrWrongPassword) {
		return s.askPassword(w, r, http.StatusForbidden, "That is not the password.")
	}
	return err
}
