package op

import (
	"context"
	"crypto/sha256"
	"slices"
	"strings"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/when"
)

// WorkspaceHeader is how a caller names a workspace. The contract fixes its spelling.
const WorkspaceHeader = "X-Aquamarine-Account"

// HashToken is the form in which a token is stored. Tokens are random, so a plain hash is enough.
func HashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// Authenticate finds who a token acts for, and counts the call against its rate limit. workspace
// may be empty if the token reaches only one. Nothing is cached, so a revocation holds at once.
func (s *Service) Authenticate(ctx context.Context, token, workspace string) (*Caller, error) {
	if token == "" {
		return nil, fault.New(model.ErrorCodeUnauthorized,
			"Send a token as Authorization: Bearer TOKEN. `beryl token create` makes one.")
	}
	return s.authenticate(ctx, token, false, workspace)
}

// AuthenticateFeed is Authenticate for the secret in a calendar feed's address.
func (s *Service) AuthenticateFeed(ctx context.Context, secret string) (*Caller, error) {
	return s.authenticate(ctx, secret, true, "")
}

func (s *Service) authenticate(ctx context.Context, secret string, feed bool, workspace string) (*Caller, error) {
	reachable, err := db.New(s.database).FindToken(ctx, HashToken(secret), feed)
	if err != nil {
		return nil, err
	}
	if len(reachable) == 0 {
		return nil, fault.New(model.ErrorCodeUnauthorized,
			"This token is unknown, expired or revoked. `beryl token create` makes a new one.")
	}
	if err := s.limiter.count(reachable[0].ID); err != nil {
		return nil, err
	}
	found, err := chooseWorkspace(reachable, workspace)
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
