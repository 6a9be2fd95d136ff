// Package guess limits wrong guesses at a password.
package guess

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/netip"
	"time"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/secret"
	"beryl/internal/postgres"
)

// Window is the time over which guesses are counted.
const Window = 15 * time.Minute

// Allowance is how many wrong guesses some guessers may make together.
type Allowance struct {
	Guesser string
	Most    int
}

// Network names the guessers at an address. One household can have a whole /48 of IPv6.
func Network(address netip.Addr) string {
	network, _ := address.Unmap().Prefix(min(address.Unmap().BitLen(), 48))
	return network.String()
}

// ErrWrong is the answer to a wrong guess.
var ErrWrong = errors.New("the password is wrong")

// Check checks a guess at the password of some target, if each allowance has one left. They come narrowest first,
// so a guesser who has used up their own takes no more from those that they share with others.
func Check(ctx context.Context, queries *db.Queries, target, guess, hash string, allowances ...Allowance) error {
	// Counting comes first, so that guesses sent at once cannot pass the limit.
	for _, each := range allowances {
		counted, err := queries.CountGuess(ctx, secret.Hash(target), each.Guesser, time.Now().Add(-Window))
		if err != nil {
			return err
		} else if counted.Guesses > each.Most {
			wait := time.Until(counted.Since.Add(Window))
			refusal := fault.New(model.ErrorCodeRateLimited, "There have been too many wrong passwords. Try again in %.0f min.", math.Ceil(wait.Minutes()))
			refusal.Reply.RetryAfter = new(int(math.Ceil(wait.Seconds())))
			return refusal
		}
	}
	if right, err := secret.CheckPassword(ctx, guess, hash); err != nil || !right {
		return cmp.Or(err, ErrWrong)
	}
	for _, each := range allowances {
		if err := queries.UncountGuess(ctx, secret.Hash(target), each.Guesser); err != nil {
			return err
		}
	}
	return nil
}

// Forgive gives everybody their guesses at a target back.
func Forgive(ctx context.Context, queries *db.Queries, target string) error {
	return queries.ForgiveGuesses(ctx, secret.Hash(target))
}

// ForgetOld erases the counts that no longer matter.
func ForgetOld(ctx context.Context, database *postgres.Database) error {
	return db.New(database).ForgetGuesses(ctx, time.Now().Add(-Window))
}
