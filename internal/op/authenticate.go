package op

import (
	"context"
	"slices"
	"strings"
	"time"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/base/secret"
	"beryl/internal/rules/dates"
)

// WorkspaceHeader is how a caller names a workspace. The contract fixes its spelling.
const WorkspaceHeader = "X-Aquamarine-Account"

// LoginLifetime is how long a login lasts unused.
const LoginLifetime = 30 * 24 * time.Hour

// Authenticate finds who a token acts for, and counts the call against its rate limit. workspace
// may be empty if the token reaches only one. An OAuth token must be for the API at path, or for
// the whole server. Nothing is cached, so a revocation holds at once.
func (s *Service) Authenticate(ctx context.Context, token, workspace, path string) (*Caller, error) {
	if token == "" {
		return nil, fault.New(model.ErrorCodeUnauthorized,
			"Connect by OAuth, or send a token as Authorization: Bearer TOKEN. Make one in the app, under Settings → Devices.")
	}
	reachable, err := s.lookups.Do(ctx, path+" "+token, struct{}{}, func(ctx context.Context, _ []struct{}) ([]db.FindTokenRow, error) {
		return s.findBearer(ctx, token, path)
	})
	if err != nil {
		return nil, err
	}
	reachable = slices.Clone(reachable) // other calls have it too
	return s.callerOf(ctx, reachable, func() (db.FindTokenRow, error) { return chooseWorkspace(reachable, workspace) })
}

func (s *Service) findBearer(ctx context.Context, token, path string) (reachable []db.FindTokenRow, err error) {
	if !secret.IsAccess(token) {
		return db.New(s.database).FindToken(ctx, secret.Hash(token), secret.API)
	}
	origin := s.options.Addresses.Origin("")
	rows, err := db.New(s.database).FindAccessToken(ctx, secret.Hash(token), []string{origin, origin + path})
	for _, row := range rows {
		reachable = append(reachable, db.FindTokenRow(row))
	}
	return reachable, err
}

// AuthenticateFeed is Authenticate for the secret in a calendar feed's address.
func (s *Service) AuthenticateFeed(ctx context.Context, feed string) (*Caller, error) {
	reachable, err := db.New(s.database).FindToken(ctx, secret.Hash(feed), secret.Feed)
	if err != nil {
		return nil, err
	}
	return s.callerOf(ctx, reachable, func() (db.FindTokenRow, error) { return reachable[0], nil })
}

// AuthenticateLogin is Authenticate for a browser. Unless it insists on a workspace, one that the
// user has left gives way to their first.
func (s *Service) AuthenticateLogin(ctx context.Context, login, workspace string, insists bool) (*Caller, error) {
	reachable, err := db.New(s.database).FindToken(ctx, secret.Hash(login), secret.Login)
	if err != nil {
		return nil, err
	}
	caller, err := s.callerOf(ctx, reachable, func() (db.FindTokenRow, error) {
		if found, err := chooseWorkspace(reachable, workspace); err == nil || insists {
			return found, err
		}
		return reachable[0], nil
	})
	if err == nil {
		caller.IsLogin = true
	}
	return caller, err
}

// callerOf takes a row for each workspace that a secret reaches, and calls choose only if there is one.
func (s *Service) callerOf(ctx context.Context, reachable []db.FindTokenRow, choose func() (db.FindTokenRow, error)) (*Caller, error) {
	if len(reachable) == 0 {
		return nil, fault.New(model.ErrorCodeUnauthorized,
			"This token is unknown, expired or revoked. Connect again, or make a new one in the app, under Settings → Devices.")
	}
	if err := s.countCall(reachable[0].ID); err != nil {
		return nil, err
	}
	if used := reachable[0].UsedAt; used == nil || time.Since(*used) > time.Minute {
		if err := db.New(s.database).TouchToken(ctx, time.Now().Add(LoginLifetime), reachable[0].ID); err != nil {
			return nil, err
		}
	}
	// Oldest first. Sorting in SQL would cost a sixth of the lookup, nearly always for one row.
	slices.SortFunc(reachable, func(a, b db.FindTokenRow) int { return CompareIDs(a.WorkspaceID, b.WorkspaceID) })
	found, err := choose()
	if err != nil {
		return nil, err
	}
	observe.Of(ctx).Token, observe.Of(ctx).Workspace = found.ID, found.WorkspaceID
	zone, err := dates.Zone(found.Timezone)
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
	if err := caller.NarrowIfGuest(ctx, db.New(s.database), found.LeftIDs...); err != nil {
		return nil, err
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
