package account

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/secret"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/rules/dates"
)

// TokenRequest says whom a token acts for and how far it reaches.
type TokenRequest struct {
	Email, Name string
	Scopes      []model.Scope
	// Workspace, Projects and Expires each narrow the token if they are set.
	Workspace *uuid.UUID
	Projects  []uuid.UUID
	// Expires is an ISO 8601 time, or a date for the start of that day in the user's zone.
	Expires *string
	// Purpose is the API unless it is set.
	Purpose secret.Purpose
	// ID is a new one unless it is set.
	ID uuid.UUID
}

// DraftToken checks a request, and returns the token that it stands for, but for its secret.
func DraftToken(ctx context.Context, admin *op.Admin, request TokenRequest) (token db.CreateTokenParams, err error) {
	user, err := findUser(ctx, admin, request.Email)
	if err != nil {
		return token, err
	}
	token = db.CreateTokenParams{
		ID: cmp.Or(request.ID, op.NewID()), UserID: user.ID, Name: strings.TrimSpace(request.Name), Purpose: cmp.Or(request.Purpose, secret.API),
	}
	if token.Name == "" || utf8.RuneCountInString(token.Name) > limit.Title.Max {
		return token, fault.Refusal("a token needs a name of at most %s, such as that of the device it is for", limit.Title.Amount)
	}
	if token.Scopes, err = scopeNames(request.Scopes); err != nil {
		return token, err
	}
	if token.WorkspaceID, token.ProjectIDs, err = reach(ctx, admin, user, request); err != nil {
		return token, err
	}
	token.ExpiresAt, err = expiry(request.Expires, user)
	return token, err
}

// CreateToken makes a token and returns its secret, which is stored only as a hash.
func CreateToken(ctx context.Context, admin *op.Admin, request TokenRequest) (string, error) {
	token, err := DraftToken(ctx, admin, request)
	if err != nil {
		return "", err
	}
	issued := secret.New()
	token.SecretHash = secret.Hash(issued)
	if err := admin.DB.CreateToken(ctx, token); err != nil {
		return "", err
	}
	return issued, recordFor(ctx, admin, token.UserID, token.WorkspaceID, history.Entry{
		Kind: kindToken, RecordID: token.ID, Fields: history.Diff(nil, history.Fields{
			"user_id": token.UserID, "name": token.Name, "scopes": token.Scopes, "workspace_id": token.WorkspaceID,
			"project_ids": token.ProjectIDs, "expires_at": token.ExpiresAt, "purpose": token.Purpose,
		}),
	})
}

func scopeNames(scopes []model.Scope) ([]string, error) {
	var names []string
	for _, scope := range scopes {
		name := strings.TrimSpace(string(scope))
		if !slices.Contains(model.Scopes, model.Scope(name)) {
			return nil, fault.Refusal("%q is not a scope; the scopes are %v", name, model.Scopes)
		}
		names = append(names, name)
	}
	if names == nil {
		return nil, fault.Refusal("a token needs at least one of the scopes %v", model.Scopes)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// reach returns the workspace and projects that a token is narrowed to. Projects imply their workspace.
func reach(ctx context.Context, admin *op.Admin, user db.User, request TokenRequest) (workspace *uuid.UUID, projects []uuid.UUID, err error) {
	if workspace = request.Workspace; workspace != nil {
		if err := checkInWorkspace(ctx, admin, user, *workspace); err != nil {
			return nil, nil, err
		}
	}
	for _, project := range request.Projects {
		memberships, err := admin.DB.ListMemberships(ctx, &user.ID, &project)
		switch {
		case err != nil:
			return nil, nil, err
		case len(memberships) == 0 || memberships[0].ProjectID == nil:
			return nil, nil, fmt.Errorf("%w; `beryl member list` shows them", fault.Refusal("%s is not in a project with the id %s", user.Email, project))
		case workspace != nil && *workspace != memberships[0].WorkspaceID:
			return nil, nil, fault.Refusal("project %s is not in workspace %s, and a token's projects share one", project, workspace)
		case !slices.Contains(projects, project):
			workspace, projects = &memberships[0].WorkspaceID, append(projects, project)
		}
	}
	return workspace, projects, nil
}

func expiry(text *string, user db.User) (*time.Time, error) {
	if text == nil {
		return nil, nil //nolint:nilnil // never
	}
	zone, err := dates.Zone(user.Timezone)
	if err != nil {
		return nil, err
	}
	instant, err := dates.Moment("the expiry", text, zone, dates.Latest)
	if err != nil {
		return nil, err
	}
	if instant.Before(time.Now()) {
		return nil, fault.Refusal("the expiry %s has passed; choose a later one", *text)
	}
	return &instant, nil
}

// Tokens lists those of a user's tokens for a purpose that have not been revoked.
func Tokens(ctx context.Context, admin *op.Admin, email string, purpose secret.Purpose) ([]db.ListTokensRow, error) {
	user, err := findUser(ctx, admin, email)
	if err != nil {
		return nil, err
	}
	return admin.DB.ListTokens(ctx, user.ID, purpose)
}

// RevokeToken ends a token at once.
func RevokeToken(ctx context.Context, admin *op.Admin, id uuid.UUID) error {
	token, err := admin.DB.RevokeToken(ctx, id)
	if errors.Is(err, pgx.ErrNoRows) {
		return fmt.Errorf("%w; `beryl token list` and `beryl calendar list` show them", fault.Refusal("no live token or feed has the id %s", id))
	} else if err != nil {
		return err
	}
	return recordFor(ctx, admin, token.UserID, token.WorkspaceID,
		history.Entry{Kind: kindToken, RecordID: id, Fields: history.Diff(nil, history.Fields{"revoked": true})})
}
