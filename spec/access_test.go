package spec_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
)

const secret = "zqsecretqz"

// trial is one operation, a project whose text is secret, and every kind of caller who must be kept out.
type trial struct {
	example
	owner  *apptest.Client
	target records
	// strangers have every scope and a project of their own, but cannot see the target.
	strangers map[string]stranger
	viewers   map[string]*apptest.Client

	anonymous, revoked, unscoped, editor *apptest.Client
}

type stranger struct {
	*apptest.Client
	own records
}

// isBarredFrom is true of what a stranger cannot do even in their own project. Each project's first note is published.
func (stranger) isBarredFrom(e example, who string) bool {
	changesPage := e.ID == "notes_delete" || !e.AnyScope && slices.Contains(e.Scopes, model.ScopePublishNotes)
	return e.WholeWorkspace && (who == "narrowed token" || who == "guest") || changesPage && who == "guest"
}

func newTrial(t *testing.T, e example, via apptest.Transport) trial {
	app := apptest.Start(t)
	owner := app.NewUser("UTC")
	tr := trial{example: e, owner: owner.Client(via), revoked: owner.Client(via)}
	tr.target = fill(tr.owner, secret)
	tr.revoked.Revoke()
	tr.anonymous = apptest.NewClient(t, via, app.URL, "", owner.Workspace.String())
	tr.unscoped = owner.Client(via, slices.DeleteFunc(slices.Clone(model.Scopes), func(scope model.Scope) bool {
		return slices.Contains(e.Scopes, scope)
	})...)
	tr.editor = owner.Colleague(model.RoleOwner).Join(tr.target.project, model.RoleEditor).Client(via)
	tr.viewers = map[string]*apptest.Client{
		"viewer of the project":   owner.Colleague(model.RoleEditor).Join(tr.target.project, model.RoleViewer).Client(via),
		"viewer of the workspace": owner.Colleague(model.RoleViewer).Join(tr.target.project, model.RoleOwner).Client(via),
	}

	outsider, colleague := app.NewUser("UTC").Client(via), owner.Colleague(model.RoleOwner).Client(via)
	other, shared := fill(tr.owner, "other"), fill(tr.owner, "shared")
	tr.strangers = map[string]stranger{
		"guest":                {owner.Colleague(model.RoleGuest).Join(shared.project, model.RoleOwner).Client(via), shared},
		"other workspace":      {outsider, fill(outsider, "own")},
		"not a project member": {colleague, fill(colleague, "own")},
		"narrowed token":       {owner.ClientWith(via, account.TokenRequest{Projects: []uuid.UUID{other.project}}), other},
	}
	return tr
}

// TestAccess tries each operation with each id argument as each wrong caller. The operations and
// their arguments come from the spec, so there is no list here that a new one could be missing from.
func TestAccess(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, via apptest.Transport) {
		tr := newTrial(t, e, via)
		tr.asWritten(t)
		for _, argument := range e.idArguments() {
			args := e.in(t, tr.target, argument, "project_id")
			changes := tr.owner.User.Changes()
			tr.withoutTheRightToken(t, args)
			tr.withoutTheRole(t, args)
			if argument == "parent_id" { // a parent alone must be enough to put a record in the project
				tr.withoutTheRole(t, e.in(t, tr.target, argument))
			}
			tr.withoutSight(t, argument)
			assert.Equal(t, changes, tr.owner.User.Changes(), "a refused call changed something")

			control := tr.owner.Call(e.ID, args)
			require.False(t, control.Refused, "the owner with %s: %s", argument, control.Body)
		}
	})
}

// asWritten covers the operations with no id, and what the others show besides the record named.
func (tr trial) asWritten(t *testing.T) {
	args := tr.in(t, tr.target)
	tr.withoutTheRightToken(t, args)
	for who, caller := range tr.strangers {
		own := tr.in(t, caller.own)
		if !tr.Writes && !slices.Contains(tr.Input.Required, "project_id") {
			delete(own, "project_id") // a filter would hide a leak
		}
		if own["ids"] != nil {
			own["ids"] = tr.target.ids[model.KindNote] // what is out of sight is left out
		}
		reply := caller.Call(tr.ID, own)
		assert.Equal(t, caller.isBarredFrom(tr.example, who), reply.Refused, "%s, on their own records: %s", who, reply.Body)
		assert.NotContains(t, string(reply.Body), secret, who)
		assert.NotContains(t, string(reply.Body), tr.target.project.String(), who)
	}
	if tr.Writes {
		tr.viewers["viewer of the workspace"].Refuses(model.ErrorCodeForbidden, "", tr.ID, args)
	}
	if len(tr.idArguments()) == 0 {
		control := tr.owner.Call(tr.ID, args)
		require.False(t, control.Refused, "%s", control.Body)
	}
}

func (tr trial) withoutTheRightToken(t *testing.T, args apptest.Args) {
	for who, caller := range map[string]*apptest.Client{"no token": tr.anonymous, "revoked": tr.revoked} {
		reply := caller.Call(tr.ID, args)
		assert.Equal(t, http.StatusUnauthorized, reply.Status, who)
		assert.Equal(t, model.ErrorCodeUnauthorized, apptest.Refusal(t, reply).Error, who)
	}
	reply := tr.unscoped.Call(tr.ID, args)
	assert.Equal(t, http.StatusForbidden, reply.Status)
	assert.Equal(t, tr.Scopes, apptest.Refusal(t, reply).Scopes)
}

func (tr trial) withoutTheRole(t *testing.T, args apptest.Args) {
	for who, viewer := range tr.viewers {
		if reply := viewer.Call(tr.ID, args); !tr.Writes {
			assert.False(t, reply.Refused, "%s: %s", who, reply.Body)
		} else {
			assert.Equal(t, model.ErrorCodeForbidden, apptest.Refusal(t, reply).Error, who)
		}
	}
	if tr.Role == model.RoleOwner {
		tr.editor.Refuses(model.ErrorCodeForbidden, "", tr.ID, args)
	}
}

// withoutSight has a stranger use their own ids but for one. The answer must be that for an id that names nothing.
func (tr trial) withoutSight(t *testing.T, argument string) {
	for who, caller := range tr.strangers {
		if tr.Input.Fields[argument].Record == model.KindDomain && caller.Workspace == tr.owner.Workspace {
			continue // a domain is in no project
		} else if caller.isBarredFrom(tr.example, who) {
			continue
		}
		args := tr.in(t, caller.own)
		args[argument] = tr.target.id(t, tr.example, argument)
		hidden := caller.Call(tr.ID, args)
		args[argument] = uuid.New()
		missing := caller.Call(tr.ID, args)

		refusal := apptest.Refusal(t, hidden)
		assert.Equal(t, model.ErrorCodeNotFound, refusal.Error, "%s with %s", who, argument)
		assert.Equal(t, &argument, refusal.Field, who)
		assert.Equal(t, missing.Status, hidden.Status, "%s with %s", who, argument)
		assert.Equal(t, string(missing.Body), string(hidden.Body), "%s with %s", who, argument)
	}
}

func TestAWriteShowsNoStoredTextWithoutItsReadScope(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, via apptest.Transport) {
		owner := apptest.Owner(t, via)
		target := fill(owner, secret)
		scopes := e.Scopes
		if e.ID == "notes_delete" { // the note is published
			scopes = append(slices.Clip(scopes), model.ScopePublishNotes)
		}
		reply := owner.User.Client(via, scopes...).Call(e.ID, e.in(t, target, e.idArguments()...))
		require.False(t, reply.Refused, "its own scopes are enough: %s", reply.Body)
		if e.Writes && !slices.Contains(scopes, model.ScopeReadNotes) {
			assert.NotContains(t, string(reply.Body), secret)
		}
	})
}

func TestAReadOnlyProjectRefusesEveryWrite(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, via apptest.Transport) {
		owner := apptest.Owner(t, via)
		target := fill(owner, secret)
		args := e.in(t, target, "project_id")
		for _, state := range []apptest.Args{
			{"status": "archived"}, {"status": "suspended"}, {"status": "active", "enabled": false},
		} {
			state["project_id"] = target.project
			apptest.Do[model.Project](owner.Over(apptest.REST), "update_project", state)
			if e.Writes && len(e.idArguments()) > 0 && e.ID != "notes_unpublish" { // a page can always be taken down
				owner.Refuses(model.ErrorCodeReadOnly, "", e.ID, args)
			} else {
				assert.False(t, owner.Call(e.ID, args).Refused)
			}
		}
	})
}
