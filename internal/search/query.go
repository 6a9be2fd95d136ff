package search

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
)

// DefaultSize is how many results a search gives unless it is told.
const DefaultSize = 20

// Best returns the ids of one family's best matches for a query, best first. It is never nil.
func Best(ctx context.Context, call *op.Call, kind model.Kind, query string, most int) ([]uuid.UUID, error) {
	ids, err := call.DB.RankRecords(ctx, db.RankRecordsParams{Terms: queryTerms(query), Kinds: []string{string(kind)}, RowLimit: most})
	return append([]uuid.UUID{}, ids...), err
}

// WithAllWords returns the ids of a family's records that hold every word of a query. It is never nil.
func WithAllWords(ctx context.Context, call *op.Call, kind model.Kind, query string) ([]uuid.UUID, error) {
	ids, err := call.DB.RecordsWithAllTerms(ctx, queryTerms(query), kind)
	return append([]uuid.UUID{}, ids...), err
}

// WithTag is WithAllWords for a tag, or one nested in it.
func WithTag(ctx context.Context, call *op.Call, kind model.Kind, name string) ([]uuid.UUID, error) {
	ids, err := call.DB.RecordsWithAllTerms(ctx, []string{tagTerm(name)}, kind)
	return append([]uuid.UUID{}, ids...), err
}
