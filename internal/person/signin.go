package person

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/account"
	"beryl/internal/fault"
	"beryl/internal/op"
	"beryl/internal/password"
	"beryl/internal/postgres"
	"beryl/internal/secret"
)

// ShortestPassword is in characters.
const ShortestPassword = 10

// decoy is checked for an email that has no password, so that the answer takes as long.
var decoy = sync.OnceValues(func() (string, error) { return password.Hash(secret.New()) })

// SignIn trades an email and its password for the secret of a login. device names the browser.
func SignIn(ctx context.Context, database *postgres.Database, email, guess, device string) (login string, err error) {
	if err := checkPassword(ctx, database, email, guess); err != nil {
		return "", err
	}
	err = op.Administer(ctx, database, "sign_in", func(admin *op.Admin) (err error) {
		login, err = newLogin(ctx, admin, email, device)
		return err
	})
	return login, err
}

func checkPassword(ctx context.Context, database *postgres.Database, email, guess string) error {
	queries, email := db.New(database), account.TidyEmail(email)
	counted, err := queries.CountPasswordGuess(ctx, secret.Hash(email), time.Now().Add(-password.GuessWindow))
	if err != nil {
		return err
	} else if counted.Guesses > password.MostGuesses {
		return fault.New(model.ErrorCodeRateLimited, "%s", password.TooManyGuesses(time.Until(counted.Since.Add(password.GuessWindow))))
	}
	user, err := queries.GetUser(ctx, email)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	hash, err := decoy()
	if err != nil {
		return err
	} else if user.PasswordHash != nil {
		hash = *user.PasswordHash
	}
	if !password.Matches(guess, hash) {
		return fault.New(model.ErrorCodeForbidden, "The email or the password is wrong.")
	}
	return queries.ForgivePasswordGuesses(ctx, secret.Hash(email))
}

func newLogin(ctx context.Context, admin *op.Admin, email, device string) (string, error) {
	return account.CreateToken(ctx, admin, account.TokenRequest{
		Email: email, Name: device, Purpose: secret.Login, Scopes: model.Scopes, Expires: new(time.Now().Add(op.LoginLifetime).Format(time.RFC3339)),
	})
}

func hashNew(chosen string) (string, error) {
	const longest = 200
	if length := password.Length(chosen); length < ShortestPassword || length > longest {
		return "", fault.Refusal("a password needs %d to %d characters", ShortestPassword, longest)
	}
	return password.Hash(chosen)
}
