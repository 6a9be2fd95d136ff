// Package password hashes passwords with Argon2id. Keyboards differ in how they compose a letter,
// so passwords are compared in Unicode's normal form.
package password

import (
	"fmt"
	"math"
	"runtime"
	"time"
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
	turns <- struct{}{}
	defer func() { <-turns }()
	matches, err := argon2id.ComparePasswordAndHash(norm.NFC.String(password), hash)
	return matches && err == nil
}

// Guesses are counted for each thing that a password opens, and not for each visitor, who can change address at will.
const (
	MostGuesses = 10
	GuessWindow = 15 * time.Minute
)

// TooManyGuesses is what to say to somebody who has to wait.
func TooManyGuesses(wait time.Duration) string {
	return fmt.Sprintf("There have been too many wrong passwords. Try again in %.0f min.", math.Ceil(wait.Minutes()))
}
