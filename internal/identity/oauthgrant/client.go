package oauthgrant

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/internal/base/secret"
)

// Client is a program that asks for access. Its name is its own claim.
type Client struct {
	ID, Name     string
	RedirectURIs []string
	// IsUnfetched is true if its metadata document could not be had, so that its redirect URIs are not known.
	IsUnfetched bool
}

const (
	mostRedirects, longestName = 20, 100
	// How many registrations may be unused: from one address in an hour, and in all.
	mostFromSource, mostUnused = 60, 10_000
)

// IsDocument reports whether a client's id is the address of its metadata document.
func IsDocument(id string) bool { return strings.HasPrefix(id, "https://") }

// Tidy checks what a client says of itself, and drops from its name what could disguise the page around it.
// It leaves out a redirect URI that cannot be used, as long as another can.
func (c *Client) Tidy() error {
	c.Name = strings.Join(strings.FieldsFunc(c.Name, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " ")
	if c.Name = cmp.Or(c.Name, "Unnamed client"); utf8.RuneCountInString(c.Name) > longestName {
		return Refuse(InvalidMetadata, "client_name can have at most %d characters.", longestName)
	}
	if len(c.RedirectURIs) == 0 || len(c.RedirectURIs) > mostRedirects {
		return Refuse(invalidRedirect, "redirect_uris needs 1 to %d addresses.", mostRedirects)
	}
	refusal := checkRedirect(c.RedirectURIs[0])
	if c.RedirectURIs = slices.DeleteFunc(c.RedirectURIs, func(uri string) bool { return checkRedirect(uri) != nil }); len(c.RedirectURIs) == 0 {
		return refusal
	}
	return nil
}

// Register stores a client and gives it its id. It returns a secret if one is wanted.
func (s *Service) Register(ctx context.Context, client *Client, wantsSecret bool, from netip.Addr) (issued string, err error) {
	if err := client.Tidy(); err != nil {
		return "", err
	}
	client.ID = rand.Text()
	row := db.CreateClientParams{ID: client.ID, Name: client.Name, RedirectUris: client.RedirectURIs, Source: NetworkOf(from)}
	if wantsSecret {
		issued = secret.New()
		row.SecretHash = secret.Hash(issued)
	}
	return issued, pgx.BeginFunc(ctx, s.Database, func(tx pgx.Tx) error {
		queries := db.New(tx)
		if err := queries.LockClients(ctx); err != nil {
			return err
		}
		unused, err := queries.CountUnusedClients(ctx, row.Source, time.Now().Add(-time.Hour))
		if err != nil {
			return err
		} else if unused >= mostFromSource {
			refusal := Refuse(TooManyRequests, "Too many clients have registered and not been used. Try again in an hour.")
			refusal.RetryAfter = int(time.Hour.Seconds())
			return refusal
		}
		// Refusing here instead would let a few addresses shut everybody out.
		if err := queries.DropOldestUnusedClients(ctx, mostUnused-1); err != nil {
			return err
		}
		return queries.CreateClient(ctx, row)
	})
}

// NetworkOf takes an IPv6 address for its /64, all of which one host commonly has.
func NetworkOf(address netip.Addr) netip.Prefix {
	network, _ := address.Unmap().Prefix(min(address.Unmap().BitLen(), 64))
	return network
}

var errUnknownClient = Refuse(InvalidClient, "This client is not registered, or its registration has expired. Remove the server from the client and add it again.")

func (s *Service) registered(ctx context.Context, id string) (db.GetClientRow, error) {
	row, err := db.New(s.Database).GetClient(ctx, id)
	if errors.Is(err, pgx.ErrNoRows) {
		err = errUnknownClient
	}
	return row, err
}

func (s *Service) client(ctx context.Context, id string) (Client, error) {
	if IsDocument(id) {
		return s.Describe(ctx, id)
	}
	row, err := s.registered(ctx, id)
	return Client{ID: row.ID, Name: row.Name, RedirectURIs: row.RedirectUris}, err
}

// Credentials are how a client names itself at the token endpoint.
type Credentials struct{ ID, Secret string }

// authenticate fetches no document, so nobody who is not signed in can make Beryl call out.
func (s *Service) authenticate(ctx context.Context, client Credentials) error {
	if IsDocument(client.ID) {
		return nil
	}
	row, err := s.registered(ctx, client.ID)
	if err == nil && row.SecretHash != nil && subtle.ConstantTimeCompare(row.SecretHash, secret.Hash(client.Secret)) == 0 {
		return Refuse(InvalidClient, "The client's secret is missing or wrong.")
	}
	return err
}
