package web

import "beryl/internal/serve/web/view"

func showProfile(*request) page { return view.Profile() }

func setProfile(r *request) page {
	return r.changed(r.me.SetProfile(r.Context(), r.profile(), r.Form.Get("current"), r.browser()), view.Toast("Saved"))
}
