package session

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/base/secret"
	"beryl/internal/feature/agenda"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

// ListDevices returns the person's live secrets.
func ListDevices(ctx context.Context, call *op.LoginCall, _ model.NoInput) (list model.DeviceList, err error) {
	for purpose, devices := range map[secret.Purpose]*[]model.Device{secret.API: &list.Tokens, secret.Login: &list.Browsers, secret.Feed: &list.Calendars} {
		rows, err := call.DB.ListTokens(ctx, call.Caller.UserID, purpose)
		if err != nil {
			return list, err
		}
		*devices = make([]model.Device, len(rows))
		for i, row := range rows {
			(*devices)[i] = deviceOf(row)
			(*devices)[i].ScheduledOnly = optional.UnlessZero(purpose == secret.Feed && !row.ShowsAll)
		}
	}
	revoked, err := call.DB.ListRevokedTokens(ctx, call.Caller.UserID, secret.API)
	for _, row := range revoked {
		list.Revoked = append(list.Revoked, deviceOf(db.ListTokensRow(row)))
	}
	return list, err
}

func deviceOf(row db.ListTokensRow) model.Device {
	device := model.Device{
		ID: row.ID, Name: row.Name, Scopes: []model.Scope{}, WorkspaceID: row.WorkspaceID, Projects: row.ProjectIDs, CreatedAt: row.CreatedAt, UsedAt: row.UsedAt, ExpiresAt: row.ExpiresAt,
	}
	for _, scope := range row.Scopes {
		device.Scopes = append(device.Scopes, model.Scope(scope))
	}
	return device
}

func tokenRequest(call *op.LoginCall, name string) account.TokenRequest {
	return account.TokenRequest{Email: call.Caller.Email, Name: name, Workspace: &call.Caller.WorkspaceID}
}

// CreateToken makes a token for the person in the current workspace.
func CreateToken(ctx context.Context, call *op.LoginCall, in model.TokenCreateInput) (made model.NewToken, err error) {
	request := tokenRequest(call, in.Name)
	request.Scopes, request.Projects = in.Scopes, in.Projects
	if in.ExpiresInDays != nil {
		request.Expires = new(time.Now().AddDate(0, 0, *in.ExpiresInDays).Format(time.RFC3339))
	}
	err = call.Administer(ctx, func(admin *op.Admin) (err error) {
		made.Token, err = account.CreateToken(ctx, admin, request)
		return err
	})
	return made, err
}

// CreateCalendar makes the address of a calendar feed.
func CreateCalendar(ctx context.Context, call *op.LoginCall, in model.NameInput) (made model.NewCalendar, err error) {
	err = call.Administer(ctx, func(admin *op.Admin) error {
		issued, err := account.CreateFeed(ctx, admin, tokenRequest(call, in.Name))
		made.URL = call.Options.Addresses.Origin("") + agenda.CalendarPrefix + issued + agenda.CalendarSuffix
		return err
	})
	return made, err
}

// WidenCalendar has one of the person's feeds show deadlines and coming repeats.
func WidenCalendar(ctx context.Context, call *op.LoginCall, in model.CalendarInput) (model.Done, error) {
	found, err := call.DB.ShowAll(ctx, in.ID, call.Caller.UserID)
	if err == nil && found == 0 {
		err = fault.NotFound("id", "calendar")
	}
	return model.Done{}, err
}

// Revoke ends one of the person's own devices.
func Revoke(ctx context.Context, call *op.LoginCall, in model.TokenInput) (model.Done, error) {
	return model.Done{}, call.Administer(ctx, func(admin *op.Admin) error {
		owner, err := admin.DB.GetTokenUser(ctx, in.ID)
		if err != nil && !errors.Is(err, pgx.ErrNoRows) {
			return err
		} else if owner != call.Caller.UserID {
			return fault.NotFound("id", "token")
		}
		return account.RevokeToken(ctx, admin, in.ID)
	})
}
