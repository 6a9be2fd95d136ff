package op

import (
	"context"
	"slices"
	"strings"
	"time"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/secret"
	"beryl/internal/when"
)

// WorkspaceHeader is how a caller names a workspace. The contract fixes its spelling.
const WorkspaceHeader = "X-Aquamarine-Account"

// LoginLifetime is how long a login lasts unused.
const LoginLifetime = 30 * 24 * time.Hour

// Authenticate finds who a token acts for, and counts the call against its rate limit. workspace
// may be empty if the token reaches only one. Nothing is cached, so a revocation holds at once.
func (s *Service) Authenticate(ctx context.Context, token, workspace string) (*Caller, error) {
	if token == "" {
		return nil, fault.New(model.ErrorCodeUnauthorized,
			"Send a token as Authorization: Bearer TOKEN. Make one in the app, under Settings → Devices.")
	}
	return s.authenticate(ctx, token, secret.API, func(reachable []db.FindTokenRow) (db.FindTokenRow, error) {
		return chooseWorkspace(reachable, workspace)
	})
}

// AuthenticateFeed is Authenticate for the secret in a calendar feed's address.
func (s *Service) AuthenticateFeed(ctx context.Context, feed string) (*Caller, error) {
	return s.authenticate(ctx, feed, secret.Feed, func(reachable []db.FindTokenRow) (db.FindTokenRow, error) { return reachable[0], nil })
}

// AuthenticateLogin is Authenticate for a browser. Unless it insists on a workspace, one that the
// user has left gives way to their first.
func (s *Service) AuthenticateLogin(ctx context.Context, login, workspace string, insists bool) (*Caller, error) {
	return s.authenticate(ctx, login, secret.Login, func(reachable []db.FindTokenRow) (db.FindTokenRow, error) {
		if found, err := chooseWorkspace(reachable, workspace); err == nil || insists {
			return found, err
		}
		return reachable[0], nil
	})
}

func (s *Service) authenticate(ctx context.Context, sent string, purpose secret.Purpose, choose func([]db.FindTokenRow) (db.FindTokenRow, error)) (*Caller, error) {
	queries := db.New(s.database)
	reachable, err := queries.FindToken(ctx, secret.Hash(sent), purpose)
	if err != nil {
		return nil, err
	}
	if len(reachable) == 0 {
		return nil, fault.New(model.ErrorCodeUnauthorized,
			"This token is unknown, expired or revoked. Make a new one in the app, under Settings → Devices.")
	}
	if err := s.limiter.count(reachable[0].ID); err != nil {
		return nil, err
	}
	if used := reachable[0].UsedAt; used == nil || time.Since(*used) > time.Minute {
		if err := queries.TouchToken(ctx, time.Now().Add(LoginLifetime), reachable[0].ID); err != nil {
			return nil, err
		}
	}
	found, err := choose(reachable)
	if err != nil {
		return nil, err
	}
	zone, err := when.Zone(found.Timezone)
	if err != nil {
		return nil, err
	}
	caller := &Caller{
		UserID: found.UserID, TokenID: found.ID, WorkspaceID: found.WorkspaceID,
		Email: found.Email, TokenName: found.Name, Role: found.Role, Projects: found.ProjectIDs, Zone: zone,
	}
	for _, scope := range found.Scopes {
		caller.Scopes = append(caller.Scopes, model.Scope(scope))
	}
	return caller, nil
}

func chooseWorkspace(reachable []db.FindTokenRow, named string) (db.FindTokenRow, error) {
	if named == "" && len(reachable) == 1 {
		return reachable[0], nil
	}
	isNamed := func(row db.FindTokenRow) bool { return strings.EqualFold(row.WorkspaceID.String(), named) }
	if i := slices.IndexFunc(reachable, isNamed); i >= 0 {
		return reachable[i], nil
	}
	refusal := fault.New(model.ErrorCodeUnknownWorkspace,
		"%s names no workspace that this token can reach. Send one of the ids in workspaces.", WorkspaceHeader)
	if named == "" {
		refusal = fault.New(model.ErrorCodeWorkspaceRequired,
			"This token reaches several workspaces. Send one of the ids in workspaces as the header %s.", WorkspaceHeader)
	}
	for _, row := range reachable {
		refusal.Reply.Workspaces = append(refusal.Reply.Workspaces, model.Workspace{ID: row.WorkspaceID, Name: row.WorkspaceName})
	}
	return db.FindTokenRow{}, refusal
}
