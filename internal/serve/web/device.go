package web

import (
	"strconv"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/secret"
	"beryl/internal/feature/agenda"
	"beryl/internal/identity/account"
	"beryl/internal/identity/session"
	"beryl/internal/serve/mcp"
	"beryl/internal/serve/web/view"
)

func (r *request) devices(purpose secret.Purpose) []session.Device {
	devices, err := r.me.Devices(r.Context(), purpose)
	r.ok(err)
	return devices
}

func listDevices(r *request) page {
	return view.Devices(r.devices(secret.API), r.devices(secret.Login), r.BaseURL.String()+mcp.Path)
}

func listFeeds(r *request) page { return view.Feeds(r.devices(secret.Feed)) }

// reach reads how far a token is to reach.
func (r *request) reach() (asked account.TokenRequest) {
	for _, scope := range r.Form["scope"] {
		asked.Scopes = append(asked.Scopes, model.Scope(scope))
	}
	for _, project := range r.Form["project"] {
		id, err := uuid.Parse(project)
		if err != nil {
			r.ok(fault.NotFound("project", model.KindProject))
		}
		asked.Projects = append(asked.Projects, id)
	}
	return asked
}

func (r *request) issue(purpose secret.Purpose) (issued string) {
	asked := r.reach()
	asked.Name, asked.Purpose = r.Form.Get("name"), purpose
	if expires := r.Form.Get("expires"); purpose == secret.API && expires != "never" {
		days, err := strconv.Atoi(expires)
		if err != nil {
			r.ok(fault.Refusal("choose when the token expires"))
		}
		asked.Expires = new(time.Now().AddDate(0, 0, days).Format(time.RFC3339))
	}
	if r.err == nil {
		issued, r.err = r.me.AddDevice(r.Context(), asked)
	}
	return issued
}

func addDevice(r *request) page {
	return r.changed(nil, view.NewToken(r.issue(secret.API), r.BaseURL.String()+mcp.Path))
}

func addFeed(r *request) page {
	return r.changed(nil, view.NewFeed(r.BaseURL.String()+agenda.CalendarPrefix+r.issue(secret.Feed)+agenda.CalendarSuffix))
}

func revokeDevice(r *request) page {
	return r.changed(r.me.Revoke(r.Context(), r.id("id")), view.Toast("Revoked"))
}
