package op

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op/history"
)

// Caller is who a request acts for.
type Caller struct {
	UserID, TokenID, WorkspaceID uuid.UUID
	Email, TokenName             string
	// Role is the user's role in the workspace.
	Role   model.Role
	Scopes []model.Scope
	// Projects are those that the token or the guest is narrowed to, or nil.
	Projects []uuid.UUID
	Zone     *time.Location

	// IdempotencyKey is the request's, if it has one.
	IdempotencyKey string
	// IsLogin is true for a person in a browser, and Browser says which.
	IsLogin bool
	Browser Browser
	// GetsNoBody is true of HTTP's HEAD, by which the token reads nothing.
	GetsNoBody bool
	// Brief is true if a model reads the reply, so that a long text should come in pages. The
	// transport may cut the reply further, so it is the one to call Remember.
	Brief bool
}

// Actor is the caller as the history names them.
func (c *Caller) Actor() history.Actor {
	if c.TokenID == uuid.Nil { // the command line
		return history.Actor{UserID: &c.UserID, Email: &c.Email}
	}
	return history.Actor{UserID: &c.UserID, Email: &c.Email, TokenID: &c.TokenID, TokenName: &c.TokenName}
}

// UsualScopes are all but publishing, which a person has to choose.
var UsualScopes = slices.DeleteFunc(slices.Clone(model.Scopes), func(scope model.Scope) bool { return scope == model.ScopePublishNotes })

// family is the scopes that go with a kind of record.
type family struct{ read, write model.Scope }

var families = map[model.Kind]family{
	model.KindNote:        {model.ScopeReadNotes, model.ScopeWriteNotes},
	model.KindFile:        {model.ScopeReadNotes, model.ScopeWriteNotes},
	model.KindPublication: {model.ScopeReadNotes, model.ScopePublishNotes},
	model.KindTask:        {model.ScopeReadTasks, model.ScopeWriteTasks},
	model.KindRoutine:     {model.ScopeReadRoutines, model.ScopeWriteRoutines},
	model.KindRun:         {model.ScopeReadRoutines, model.ScopeWriteRoutines},
	model.KindProject:     {model.ScopeReadProjects, model.ScopeWriteProjects},
}

// WriteScope is the scope that it takes to change a kind of record.
func WriteScope(kind model.Kind) model.Scope { return families[kind].write }

// Reads reports whether the caller's token can read a kind of record.
func (c *Caller) Reads(kind model.Kind) bool { return c.Holds(families[kind].read) }

// ReadableKinds lists those that it can, for a query that spans families.
func (c *Caller) ReadableKinds() (kinds []string) {
	for kind := range families {
		if c.Reads(kind) {
			kinds = append(kinds, string(kind))
		}
	}
	return kinds
}

// Holds reports whether the caller's token has a scope.
func (c *Caller) Holds(scope model.Scope) bool { return slices.Contains(c.Scopes, scope) }

// CheckScopes refuses an operation that the token's scopes do not cover.
func (c *Caller) CheckScopes(operation *Operation) error {
	lacks := func(scope model.Scope) bool { return !c.Holds(scope) }
	covered, joiner := !slices.ContainsFunc(operation.Scopes, lacks), " and "
	if operation.AnyScope {
		covered, joiner = slices.ContainsFunc(operation.Scopes, c.Holds), " or "
	}
	if covered {
		return nil
	}
	names := make([]string, len(operation.Scopes))
	for i, scope := range operation.Scopes {
		names[i] = string(scope)
	}
	refusal := fault.New(model.ErrorCodeInsufficientScope,
		"%s needs a token with %s. Ask the user for one.", operation.ID, strings.Join(names, joiner))
	refusal.Reply.Scopes = operation.Scopes
	return refusal
}

// Check refuses an operation that the caller may not use on any record.
func (c *Caller) Check(operation *Operation) error {
	if operation.NeedsLogin && !c.IsLogin {
		return fault.New(model.ErrorCodeForbidden, "No token can use %s. Ask the user to do it in the app.", operation.ID)
	} else if err := c.CheckScopes(operation); err != nil {
		return err
	}
	if operation.Writes && c.Role == model.RoleViewer && operation.Role != model.RoleViewer {
		return fault.New(model.ErrorCodeForbidden,
			"You are a viewer of this workspace and cannot change it. Ask its owner to make you an editor.")
	}
	if operation.WholeWorkspace && c.Projects != nil {
		return c.RefuseNarrowed("use " + operation.ID)
	}
	if !operation.AnyScope && slices.Contains(operation.Scopes, model.ScopePublishNotes) {
		return c.checkMayPublish()
	}
	return nil
}
