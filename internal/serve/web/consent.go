package web

import (
	"errors"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/identity/oauthgrant"
	"beryl/internal/identity/session"
	"beryl/internal/serve/httpx"
	"beryl/internal/serve/web/view"
)

// authorization reads the client's request, which stays in the query string while the form is sent.
// Unless it is valid, what to answer is returned.
func (r *request) authorization() (asked oauthgrant.Request, instead page, valid bool) {
	query, err := httpx.ReadForm(r.URL.RawQuery)
	if err == nil {
		asked, err = r.Grants.Read(r.Context(), query)
	}
	refusal, refused := errors.AsType[*oauthgrant.Error](err)
	if !refused {
		r.leadsAway = true
		return asked, nil, r.ok(err)
	}
	// Anybody can register an address, so the browser goes unasked only to this machine.
	if asked.Redirect != nil && oauthgrant.IsLoopback(asked.Redirect) {
		return asked, r.leave(asked.Refused(refusal)), false
	}
	r.status = http.StatusBadRequest
	return asked, view.ConsentRefused(asked, refusal), false
}

func (r *request) leave(address string) page {
	r.w.Header().Set("Location", address)
	r.w.WriteHeader(http.StatusSeeOther)
	return nil
}

func askConsent(r *request) page {
	asked, instead, valid := r.authorization()
	if !valid {
		return instead
	}
	suggested, err := r.Grants.Suggest(r.Context(), asked, r.me.Caller)
	r.ok(err)
	wasChosen := func(own session.Membership) bool { return slices.Contains(suggested.Projects, *own.ProjectID) }
	if suggested.Projects != nil && !slices.ContainsFunc(r.me.ProjectsIn(suggested.Workspace), wasChosen) {
		// No project would be ticked, so one press would give it the whole workspace.
		return view.Consent(asked, oauthgrant.Consent{Workspace: suggested.Workspace}, &fault.New(model.ErrorCodeInvalidArgument,
			"The projects that it had are no longer open to you, so choose afresh. With no project ticked, it gets the whole workspace.").Reply)
	}
	return view.Consent(asked, suggested, nil)
}

func answerConsent(r *request) page {
	asked, instead, valid := r.authorization()
	if !valid {
		return instead
	} else if r.Form.Get("answer") != "allow" {
		return r.leave(asked.Refused(oauthgrant.ErrDenied))
	}
	consent := oauthgrant.Consent{Workspace: r.id("workspace"), Replaces: *r.flag("replace")}
	for _, scope := range r.Form["scope"] {
		consent.Scopes = append(consent.Scopes, model.Scope(scope))
	}
	for _, project := range r.Form["project"] {
		consent.Projects = append(consent.Projects, r.parseID("project", project))
	}
	// The page hides the projects of the workspaces that are not chosen, but sends any that were ticked.
	consent.Projects = slices.DeleteFunc(consent.Projects, func(id uuid.UUID) bool {
		return slices.ContainsFunc(r.me.Memberships, func(own session.Membership) bool {
			return own.ProjectID != nil && *own.ProjectID == id && own.WorkspaceID != consent.Workspace
		})
	})
	if r.err != nil {
		return nil
	}
	address, err := r.Grants.Allow(r.Context(), asked, r.me.Caller, consent)
	if consent.Renews = consent.Replaces; err != nil {
		return view.Consent(asked, consent, r.refuse(err))
	}
	return r.leave(address)
}
