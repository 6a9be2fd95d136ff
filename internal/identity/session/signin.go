package session

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/base/secret"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/op/guess"
	"beryl/internal/postgres"
)

// ShortestPassword is in characters.
const ShortestPassword = 10

// decoy is checked for an email that has no password, so that the answer takes as long.
var decoy = sync.OnceValues(func() (string, error) { return secret.HashPassword(secret.New()) })

// SignIn trades an email and its password for the secret of a login.
func SignIn(ctx context.Context, database *postgres.Database, email, typed string, from op.Browser) (login string, err error) {
	if err := checkPassword(ctx, database, email, typed, from); err != nil {
		return "", err
	}
	err = op.Administer(ctx, database, "sign_in", func(admin *op.Admin) error {
		if memberships, err := account.Memberships(ctx, admin, email); err != nil {
			return err
		} else if len(memberships) == 0 {
			return fault.New(model.ErrorCodeForbidden, "You are in no workspace now. To join one, open an invitation and enter this email and password there.")
		}
		login, err = newLogin(ctx, admin, email, from)
		return err
	})
	return login, err
}

var errWrongPassword = fault.New(model.ErrorCodeForbidden, "The email or the password is wrong.")

// checkPassword counts the guesses of a browser that has signed in as this user apart from strangers', who so cannot lock it out.
func checkPassword(ctx context.Context, database *postgres.Database, email, typed string, from op.Browser) error {
	queries, email := db.New(database), account.TidyEmail(email)
	user, err := queries.GetUser(ctx, email)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	hash, err := decoy()
	if err != nil {
		return err
	}
	allowances := []guess.Allowance{{Guesser: guess.Network(from.Address), Most: 10}, {Guesser: "strangers", Most: 100}}
	if earlier, err := queries.FindEarlierLogin(ctx, from.Logins, user.ID); err == nil {
		allowances = []guess.Allowance{{Guesser: earlier.String(), Most: 10}, {Guesser: "known", Most: 100}}
	} else if !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	if err = guess.Check(ctx, queries, email, typed, optional.Or(hash, user.PasswordHash), allowances...); errors.Is(err, guess.ErrWrong) {
		return errWrongPassword
	}
	return err
}

func newLogin(ctx context.Context, admin *op.Admin, email string, from op.Browser) (string, error) {
	return account.CreateToken(ctx, admin, account.TokenRequest{
		Email: email, Name: from.Name, Purpose: secret.Login, Scopes: model.Scopes, Expires: new(time.Now().Add(op.LoginLifetime).Format(time.RFC3339)),
	})
}

func hashNew(chosen string) (string, error) {
	const longest = 200
	if length := secret.PasswordLength(chosen); length < ShortestPassword || length > longest {
		return "", fault.Refusal("a password needs %d to %d characters", ShortestPassword, longest)
	}
	return secret.HashPassword(chosen)
}
