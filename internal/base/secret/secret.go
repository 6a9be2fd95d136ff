// Package secret makes the random texts that stand for a user (tokens, logins, feeds and links), and hashes passwords.
package secret

import (
	"crypto/rand"
	"crypto/sha256"
	"strings"
)

// Purpose is the one thing that a token's secret opens.
type Purpose string

// The purposes.
const (
	API   Purpose = "api"
	Feed  Purpose = "feed"
	Login Purpose = "login"
)

// New returns a secret. Its prefix lets people and secret scanners tell what it is.
func New() string { return "beryl_" + rand.Text() }

const accessPrefix = "beryl_oauth_"

// NewAccess returns an OAuth access token.
func NewAccess() string { return accessPrefix + rand.Text() }

// IsAccess tells those from the tokens that people make.
func IsAccess(secret string) bool { return strings.HasPrefix(secret, accessPrefix) }

// Hash is the form in which a secret is stored. Secrets are random, so a plain hash is enough.
func Hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}
