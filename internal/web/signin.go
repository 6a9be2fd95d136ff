package web

import (
	"cmp"
	"strings"

	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/person"
	"beryl/internal/transport"
	"beryl/internal/web/view"
)

func showSignIn(r *request) page { return view.SignIn(r.Form, nil) }

func signIn(r *request) page {
	login, err := person.SignIn(r.Context(), r.Database, r.Form.Get("email"), r.Form.Get("password"), browserName(r.UserAgent()))
	if err != nil {
		return view.SignIn(r.Form, r.refuse(err))
	}
	r.setCookie(loginCookie, login, longestCookie)
	return r.redirect(r.Form.Get("next"))
}

// refuse is for a form that is shown again with what was typed.
func (r *request) refuse(err error) *model.Error {
	refusal := fault.Explain(r.Context(), err)
	r.status = transport.Announce(r.w, refusal)
	return &refusal
}

func signOut(r *request) page {
	if r.ok(r.me.Revoke(r.Context(), r.me.TokenID)) {
		r.setCookie(loginCookie, "", removeCookie)
	}
	return r.redirect("/login")
}

// peek reads the link in the path. An invitation is for whoever is signed in, if anybody is.
func (r *request) peek() person.Link {
	link, err := person.Peek(r.Context(), r.Database, r.PathValue("link"))
	if r.ok(err) && link.UserID == nil {
		if err := r.identify(); !fault.Is(err, model.ErrorCodeUnauthorized) {
			r.ok(err)
		}
	}
	return link
}

func showWelcome(r *request) page { return view.Welcome(r.peek(), r.Form, nil) }

func acceptWelcome(r *request) page {
	link := r.peek()
	if r.err != nil {
		return nil
	}
	if err := r.accept(); err != nil {
		return view.Welcome(link, r.Form, r.refuse(err))
	}
	if link.WorkspaceID != nil {
		r.setCookie(workspaceCookie, link.WorkspaceID.String(), longestCookie)
	}
	return r.redirect("/")
}

func (r *request) accept() error {
	if r.me != nil {
		return r.me.Join(r.Context(), r.PathValue("link"))
	}
	login, err := person.Accept(r.Context(), r.Database, r.PathValue("link"), r.profile(), browserName(r.UserAgent()))
	if err == nil {
		r.setCookie(loginCookie, login, longestCookie)
	}
	return err
}

func (r *request) profile() person.Profile {
	return person.Profile{Email: r.Form.Get("email"), Password: r.Form.Get("password"), Timezone: r.Form.Get("timezone")}
}

// browserName tells logins apart in a list. Each browser also claims to be those after it.
func browserName(userAgent string) string {
	first := func(marksAndNames ...string) string {
		for i := 0; i < len(marksAndNames); i += 2 {
			if strings.Contains(userAgent, marksAndNames[i]) {
				return marksAndNames[i+1]
			}
		}
		return ""
	}
	return cmp.Or(first("Firefox/", "Firefox", "Edg/", "Edge", "Chrome/", "Chrome", "Safari/", "Safari"), "Browser") +
		first("Android", " on Android", "iPhone", " on iPhone", "Mac OS", " on macOS", "Windows", " on Windows", "Linux", " on Linux")
}
