package account

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/secret"
	"beryl/internal/op"
)

// LinkPrefix comes before the secret in the address of a sign-in link or an invitation.
const LinkPrefix = "/welcome/"

// SignInLink returns the path of a link on which a user sets their email, password and time zone. It works once, within a day.
func SignInLink(ctx context.Context, admin *op.Admin, email string) (string, error) {
	user, err := findUser(ctx, admin, email)
	if err != nil {
		return "", err
	}
	return newLink(ctx, admin, db.CreateInvitationParams{UserID: &user.ID, Role: model.RoleGuest, ProjectRole: model.RoleViewer, ExpiresAt: time.Now().AddDate(0, 0, 1)})
}

// Offer is what an invitation gives: a role in a workspace, and one in a project if that is set.
type Offer struct {
	Workspace         uuid.UUID
	Project           *uuid.UUID
	Role, ProjectRole model.Role
}

// Invite returns the path of a link by which one person takes up an offer, within a week.
func Invite(ctx context.Context, admin *op.Admin, by uuid.UUID, offer Offer) (string, error) {
	if err := cmp.Or(checkRole(offer.Role, op.Roles), checkRole(offer.ProjectRole, op.ProjectRoles)); err != nil {
		return "", err
	}
	return newLink(ctx, admin, db.CreateInvitationParams{
		WorkspaceID: &offer.Workspace, Role: offer.Role, ProjectID: offer.Project, ProjectRole: offer.ProjectRole, InvitedBy: &by, ExpiresAt: time.Now().AddDate(0, 0, 7),
	})
}

func newLink(ctx context.Context, admin *op.Admin, link db.CreateInvitationParams) (string, error) {
	issued := secret.New()
	link.ID, link.SecretHash = op.NewID(), secret.Hash(issued)
	return LinkPrefix + issued, admin.DB.CreateInvitation(ctx, link)
}
