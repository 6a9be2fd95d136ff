package secret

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

// PasswordLength counts a password's characters. Keyboards differ in how they compose a letter,
// so passwords are counted and compared in Unicode's normal form.
func PasswordLength(password string) int { return utf8.RuneCountInString(norm.NFC.String(password)) }

// HashPassword returns the form in which a password is stored.
func HashPassword(password string) (string, error) {
	turns <- struct{}{}
	defer func() { <-turns }()
	return argon2id.CreateHash(norm.NFC.String(password), cost)
}

// PasswordMatches reports whether a password is the one that was hashed.
func PasswordMatches(password, hash string) bool {
	matches, _ := CheckPassword(context.Background(), password, hash)
	return matches
}

// CheckPassword is PasswordMatches for a request. It fails only if the request ends while it waits.
func CheckPassword(ctx context.Context, password, hash string) (bool, error) {
	select {
	case turns <- struct{}{}:
		defer func() { <-turns }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	matches, err := argon2id.ComparePasswordAndHash(norm.NFC.String(password), hash)
	return matches && err == nil, nil
}
