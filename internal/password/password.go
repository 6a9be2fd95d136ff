// Package password hashes passwords with Argon2id. Keyboards differ in how they compose a letter,
// so passwords are compared in Unicode's normal form.
package password

import (
	"context"
	"runtime"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/text/unicode/norm"
)

// cost is OWASP's minimum for Argon2id.
var cost = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// turns bounds the memory that hashing can take, however many ask at once.
var turns = make(chan struct{}, runtime.GOMAXPROCS(0))

// Length counts a password's characters.
func Length(password string) int { return utf8.RuneCountInString(norm.NFC.String(password)) }

// Hash returns the form in which a password is stored.
func Hash(password string) (string, error) {
	turns <- struct{}{}
	defer func() { <-turns }()
	return argon2id.CreateHash(norm.NFC.String(password), cost)
}

// Matches reports whether a password is the one that was hashed.
func Matches(password, hash string) bool {
	matches, _ := matchesInTurn(context.Background(), password, hash)
	return matches
}

// matchesInTurn fails only if the request ends while it waits.
func matchesInTurn(ctx context.Context, password, hash string) (bool, error) {
	select {
	case turns <- struct{}{}:
		defer func() { <-turns }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	matches, err := argon2id.ComparePasswordAndHash(norm.NFC.String(password), hash)
	return matches && err == nil, nil
}
