package web

import "beryl/internal/serve/web/view"

func addDomain(r *request) page {
	return r.changed(r.me.AddDomain(r.Context(), r.Form.Get("host")), view.Toast("Added. Now set its DNS records."))
}

func verifyDomain(r *request) page {
	return r.changed(r.me.VerifyDomain(r.Context(), r.Resolver, r.Form.Get("host")), view.Toast("Verified"))
}

func removeDomain(r *request) page {
	return r.changed(r.me.RemoveDomain(r.Context(), r.Form.Get("host")), view.Toast("Removed"))
}
