package op

import (
	"context"
	"net/netip"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/postgres"
)

// Browser is where a request from a person comes from.
type Browser struct {
	Name    string
	Address netip.Addr
	// Logins are the hashes of the secrets that it has been given before.
	Logins [][]byte
}

// LoginCall is an operation that needs a login, under way. Accounts lie outside row-level security, so the
// caller's role has been checked before the function runs. It starts with no transaction, since such a
// function may first have to ask DNS or hash a password.
type LoginCall struct {
	Caller   *Caller
	Database *postgres.Database
	// DB runs each query by itself.
	DB      *db.Queries
	Options Options
	// Membership is the caller's own: of the project that project_id names, or else of the workspace.
	Membership db.Membership

	operation *Operation
}

// Group is the id of that project or workspace.
func (c *LoginCall) Group() uuid.UUID {
	return optional.Or(c.Membership.WorkspaceID, c.Membership.ProjectID)
}

// Administer runs work in a privileged transaction, which the history puts down to the caller.
func (c *LoginCall) Administer(ctx context.Context, work func(*Admin) error) error {
	return Administer(ctx, c.Database, c.operation.ID, c.asActor(work))
}

// AdministerWorkspace is Administer without the lock on accounts, for work that may wait for the workspace's other writes.
func (c *LoginCall) AdministerWorkspace(ctx context.Context, work func(*Admin) error) error {
	return AdministerWorkspace(ctx, c.Database, c.Caller.WorkspaceID, c.operation.ID, c.asActor(work))
}

func (c *LoginCall) asActor(work func(*Admin) error) func(*Admin) error {
	return func(admin *Admin) error {
		admin.Actor = c.Caller.Actor()
		return work(admin)
	}
}

func (s *Service) runForLogin(ctx context.Context, admitted Admitted, input any) (Result, error) {
	caller, operation := admitted.caller, admitted.operation
	call := &LoginCall{Caller: caller, Database: s.database, DB: db.New(s.database), Options: s.options, operation: operation}
	group, field := caller.WorkspaceID, ""
	if project, isNamed := admitted.Values["project_id"].(string); isNamed {
		group, field = uuid.MustParse(project), "project_id" // Admit has checked it
	}
	own, err := call.DB.ListMemberships(ctx, &caller.UserID, &group)
	if err != nil {
		return Result{}, err
	} else if len(own) == 0 || own[0].WorkspaceID != caller.WorkspaceID || (own[0].ProjectID == nil) != (field == "") {
		return Result{}, fault.NotFound("project_id", model.KindProject)
	}
	call.Membership = own[0]
	// Caller.Check has kept a viewer from what takes an editor.
	if operation.Role == model.RoleOwner && call.Membership.Role != model.RoleOwner || operation.WorkspaceRole == model.RoleOwner && caller.Role != model.RoleOwner {
		return Result{}, fault.New(model.ErrorCodeForbidden, "Only an owner can do this.")
	}
	reply, err := operation.handler.runForLogin(ctx, call, input)
	return Result{Reply: reply}, err
}
