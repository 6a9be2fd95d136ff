package account

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/base/secret"
	"beryl/internal/op"
)

// CreateFeed makes the secret of a calendar feed. A calendar cannot name a workspace, so a feed always has one.
func CreateFeed(ctx context.Context, admin *op.Admin, request TokenRequest) (string, error) {
	if request.Projects == nil {
		standing, err := Standing(ctx, admin, request.Email, request.Workspace)
		if err != nil {
			return "", err
		}
		request.Workspace = &standing.WorkspaceID
	}
	request.Purpose, request.Scopes = secret.Feed, []model.Scope{model.ScopeReadTasks}
	return CreateToken(ctx, admin, request)
}
