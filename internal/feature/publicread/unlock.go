package publicread

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"beryl/internal/op/guess"
)

// PassLifetime is how long a right password keeps a page open.
const PassLifetime = 7 * 24 * time.Hour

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

// Visitor is what tells one who guesses from the others.
type Visitor struct {
	Address netip.Addr
	// Browser is a name that Beryl has given them. IsNew is true if they came without one, as anybody can.
	Browser string
	IsNew   bool
}

// Unlock trades a page's password for a pass.
func (s *Service) Unlock(ctx context.Context, page Page, typed string, by Visitor) (string, error) {
	network := guess.Network(by.Address)
	allowances := []guess.Allowance{{Guesser: network + " " + by.Browser, Most: 10}, {Guesser: network, Most: 30}, {Guesser: "all", Most: 150}}
	if by.IsNew {
		allowances = slices.Insert(allowances, 0, guess.Allowance{Guesser: network + " new", Most: 10})
	}
	// The hash is salted, so it names the page, and a new password starts the counts again.
	if err := guess.Check(ctx, s.queries, *page.PasswordHash, typed, *page.PasswordHash, allowances...); err != nil {
		return "", err
	}
	return passUntil(page, time.Now().Add(PassLifetime).Unix()), nil
}

// passUntil signs with the password's salted hash, so a new password ends every earlier pass.
func passUntil(page Page, seconds int64) string {
	signature := hmac.New(sha256.New, []byte(*page.PasswordHash))
	fmt.Fprint(signature, page.NoteID, seconds)
	return fmt.Sprintf("%d.%x", seconds, signature.Sum(nil))
}
