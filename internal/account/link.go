package account

import (
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/secret"
)

// LinkPrefix comes before the secret in the address of a sign-in link or an invitation.
const LinkPrefix = "/welcome/"

// SignInLink returns the path of a link on which a user sets their email, password and time zone. It works once, within a day.
func SignInLink(ctx context.Context, admin *op.Admin, email string) (string, error) {
	user, err := findUser(ctx, admin, email)
	if err != nil {
		return "", err
	}
	return newLink(ctx, admin, db.CreateInvitationParams{UserID: &user.ID, Role: model.RoleOwner, ExpiresAt: time.Now().AddDate(0, 0, 1)})
}

// Invite returns the path of a link by which one person joins a workspace, within a week.
func Invite(ctx context.Context, admin *op.Admin, workspace, by uuid.UUID, role model.Role) (string, error) {
	return newLink(ctx, admin, db.CreateInvitationParams{WorkspaceID: &workspace, InvitedBy: &by, Role: role, ExpiresAt: time.Now().AddDate(0, 0, 7)})
}

func newLink(ctx context.Context, admin *op.Admin, link db.CreateInvitationParams) (string, error) {
	issued := secret.New()
	link.ID, link.SecretHash = op.NewID(), secret.Hash(issued)
	return LinkPrefix + issued, admin.DB.CreateInvitation(ctx, link)
}
