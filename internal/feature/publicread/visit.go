// Package publicread is what somebody with no token can read: live pages, their files, and projects' indexes.
//
// It runs outside row-level security, so it keeps to the queries in spec/queries/visit.sql.
package publicread

import (
	"context"
	"crypto/sha256"
	"errors"
	"runtime"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/internal/base/pageurl"
	"beryl/internal/postgres"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/scrub"
)

// ErrNotFound is the one answer for what is taken down, expired, private or was never there.
var ErrNotFound = errors.New("there is no such page")

const cachedPages, largestCached, cachedCopies = 32, 1 << 20, 2000

// Service reads what is public.
type Service struct {
	database  *postgres.Database
	queries   *db.Queries
	addresses pageurl.Book
	// rendered is keyed by a digest of all that goes into a page, so nothing in it can be stale.
	rendered *lru.Cache[[sha256.Size]byte, markdown.Page]
	// copies are keyed by the digest of a file.
	copies *lru.Cache[string, scrub.Copy]
	// turns bounds the memory that rendering can take, however many visit at once.
	turns chan struct{}
}

// New makes a Service.
func New(database *postgres.Database, addresses pageurl.Book) *Service {
	rendered, _ := lru.New[[sha256.Size]byte, markdown.Page](cachedPages) // fails only for a size below 1
	copies, _ := lru.New[string, scrub.Copy](cachedCopies)
	return &Service{database, db.New(database), addresses, rendered, copies, make(chan struct{}, 2*runtime.GOMAXPROCS(0))}
}

// IsCustomDomain reports whether a host name is a verified domain.
func (s *Service) IsCustomDomain(ctx context.Context, host string) (bool, error) {
	return s.queries.IsCustomDomain(ctx, host)
}

// Page is a live page. Its text and files take an Admitted one.
type Page = db.FindPageRow

// FindPage returns the live page that has, or had, a slug.
func (s *Service) FindPage(ctx context.Context, slug string) (Page, error) {
	if !pageurl.IsSlug(slug) {
		return Page{}, ErrNotFound
	}
	page, err := s.queries.FindPage(ctx, slug)
	return page, orNotFound(err)
}

func orNotFound(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNotFound
	}
	return err
}
