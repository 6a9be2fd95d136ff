package visit

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"beryl/internal/password"
)

// PassLifetime is how long a right password keeps a page open.
const PassLifetime = 7 * 24 * time.Hour

// ErrWrongPassword is the answer to a wrong guess.
var ErrWrongPassword = errors.New("the password is wrong")

// TooManyGuessesError is the answer to any guess, right or wrong, while a page takes none.
type TooManyGuessesError struct{ Wait time.Duration }

func (TooManyGuessesError) Error() string { return "the page has had too many wrong passwords" }

// Admitted is a page that a visitor may read. Only Admit makes one.
type Admitted struct{ page Page }

// Admit lets a visitor in if the page has no password, or the pass is one that Unlock gave for it.
func Admit(page Page, pass string) (Admitted, bool) {
	if page.PasswordHash != nil {
		until, _, _ := strings.Cut(pass, ".")
		seconds, _ := strconv.ParseInt(until, 10, 64)
		if seconds < time.Now().Unix() || !hmac.Equal([]byte(pass), []byte(passUntil(page, seconds))) {
			return Admitted{}, false
		}
	}
	return Admitted{page}, true
}

// Unlock trades a page's password for a pass.
func (s *Service) Unlock(ctx context.Context, page Page, guess string) (string, error) {
	counted, err := s.queries.CountGuess(ctx, time.Now().Add(-password.GuessWindow), page.WorkspaceID, page.NoteID)
	switch {
	case err != nil:
		return "", err
	case counted.Guesses > password.MostGuesses:
		return "", TooManyGuessesError{time.Until(counted.GuessesSince.Add(password.GuessWindow))}
	case !password.Matches(guess, *page.PasswordHash):
		return "", ErrWrongPassword
	default:
		return passUntil(page, time.Now().Add(PassLifetime).Unix()), s.queries.ForgiveGuess(ctx, page.WorkspaceID, page.NoteID)
	}
}

// passUntil signs with the password's salted hash, so a new password ends every earlier pass.
func passUntil(page Page, seconds int64) string {
	signature := hmac.New(sha256.New, []byte(*page.PasswordHash))
	fmt.Fprint(signature, page.NoteID, seconds)
	return fmt.Sprintf("%d.%x", seconds, signature.Sum(nil))
}
