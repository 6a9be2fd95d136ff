package spec_test

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/op"
	"beryl/internal/serve/server"
)

// household is a workspace with one of everything that a person manages. Its owner can leave, since there is another.
type household struct {
	owner   *apptest.Client
	partner apptest.User
	records
}

func newHousehold(t *testing.T, app *apptest.App, dns *sync.Map) household {
	user := app.NewUser("UTC")
	h := household{owner: user.Client(apptest.Login), records: fill(user.Client(apptest.REST), secret)}
	h.partner = user.Colleague(model.RoleOwner).Join(h.project, model.RoleOwner)
	proof := apptest.Do[model.DomainProof](h.owner, "domain_add", apptest.Args{"host": secret + uuid.NewString() + ".example"})
	dns.Store(proof.Name+".", proof.Value)
	apptest.Do[model.NewToken](h.owner, "token_create", apptest.Args{"name": secret, "scopes": model.Scopes})
	h.ids[model.KindDomain] = []uuid.UUID{proof.ID}
	h.ids["token"] = []uuid.UUID{apptest.Do[model.DeviceList](h.owner, "token_list", nil).Tokens[0].ID}
	h.owner.Call("calendar_create", apptest.Args{"name": secret})
	h.ids["calendar"] = []uuid.UUID{apptest.Do[model.DeviceList](h.owner, "token_list", nil).Calendars[0].ID}
	apptest.Query[bool](t, `UPDATE tokens SET shows_all = false WHERE id = $1 RETURNING true`, h.ids["calendar"][0])
	h.owner.Call("channel_add", apptest.Args{"name": secret, "address": "https://ntfy.example.org/a"})
	h.ids["channel"] = []uuid.UUID{apptest.Do[model.ReminderSettings](h.owner, "reminders_get", nil).Channels[0].ID}
	h.ids["invitation"] = []uuid.UUID{apptest.Do[model.Invitation](h.owner, "invitation_create", apptest.Args{"role": "viewer", "project_id": h.project}).ID}
	return h
}

// arguments are the example's, with any more id arguments, for this household.
func (h household) arguments(t *testing.T, e example, more ...string) apptest.Args {
	args := e.in(t, h.records, more...)
	for name, value := range map[string]string{"email": h.partner.Email, "host": uuid.NewString() + ".example"} {
		if args[name] != nil {
			args[name] = value
		}
	}
	return args
}

// allows says whether the spec lets somebody with some roles use an operation. inProject is empty if the call names no project.
func (e example) allows(inWorkspace, inProject model.Role) bool {
	isOwner := cmp.Or(inProject, inWorkspace) == model.RoleOwner && inWorkspace != model.RoleViewer
	switch {
	case e.WholeWorkspace && inWorkspace == model.RoleGuest, e.WorkspaceRole != "" && inWorkspace != e.WorkspaceRole:
		return false
	case e.Role == model.RoleEditor:
		return inWorkspace != model.RoleViewer
	default:
		return e.Role == model.RoleViewer || isOwner
	}
}

// TestLoginAccess is TestAccess for the operations that need a login.
func TestLoginAccess(t *testing.T) {
	eachLoginExample(t, func(t *testing.T, e example) {
		dns := new(sync.Map)
		app := apptest.StartWith(t, server.Options{Resolver: apptest.Resolver(t, dns)})
		h, other := newHousehold(t, app, dns), newHousehold(t, app, dns)
		args := h.arguments(t, e)

		h.owner.User.Client(apptest.REST).Refuses(model.ErrorCodeForbidden, "", e.ID, args)
		h.owner.User.Client(apptest.REST).Over(apptest.Login).Refuses(model.ErrorCodeUnauthorized, "", e.ID, args)
		h.owner.Over(apptest.REST).Refuses(model.ErrorCodeUnauthorized, "", e.ID, args)
		ended := h.owner.User.Client(apptest.Login)
		ended.Revoke()
		ended.Refuses(model.ErrorCodeUnauthorized, "", e.ID, args)

		h.withoutTheRole(t, e)
		for _, argument := range e.idArguments() {
			strangers := []*apptest.Client{other.owner}
			if kind := e.Input.Fields[argument].Record; kind == model.KindProject || kind == "token" {
				strangers = append(strangers, h.owner.User.Colleague(model.RoleOwner).Client(apptest.Login))
			}
			for _, stranger := range strangers {
				theirs := h.arguments(t, e, argument)
				hidden := stranger.Refuses(model.ErrorCodeNotFound, argument, e.ID, theirs)
				theirs[argument] = uuid.New()
				assert.Equal(t, stranger.Refuses(model.ErrorCodeNotFound, argument, e.ID, theirs), hidden)
			}
		}
		if !e.Writes {
			shown := string(other.owner.Call(e.ID, other.arguments(t, e)).Body)
			for _, id := range slices.Concat(slices.Collect(maps.Values(h.ids))...) {
				assert.NotContains(t, shown, id.String())
			}
			assert.NotContains(t, shown, h.partner.Email)
		}
		control := h.owner.Call(e.ID, h.arguments(t, e, e.idArguments()...))
		require.False(t, control.Refused, "the owner: %s", control.Body)
	})
}

// withoutTheRole tries every pair of roles that the spec does not allow.
func (h household) withoutTheRole(t *testing.T, e example) {
	for _, inWorkspace := range op.Roles {
		member := h.owner.User.Colleague(inWorkspace)
		for _, inProject := range append([]model.Role{""}, op.ProjectRoles...) {
			args := h.arguments(t, e)
			if inProject != "" && e.Input.Fields["project_id"] == nil || e.allows(inWorkspace, inProject) {
				continue
			} else if inProject != "" {
				member.Join(h.project, inProject)
				args["project_id"] = h.project
			}
			client := member.Client(apptest.Login)
			before := member.Contents()
			client.Refuses(model.ErrorCodeForbidden, "", e.ID, args)
			assert.Equal(t, before, member.Contents())
		}
	}
}
