// Package query runs expressions of Obsidian's Bases over the notes and files that a caller sees.
package query

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/bases"
)

// timeAllowed bounds one query, its loading included.
const timeAllowed = 5 * time.Second

// Query is for one call, whose transaction must see one snapshot.
type Query struct {
	bases.Query
	vault *vault
}

// New prepares for some expressions. It loads only what those mention.
func New(ctx context.Context, call *op.Call, exprs ...*bases.Expr) *Query {
	mentions := func(names ...string) bool {
		return slices.ContainsFunc(exprs, func(expr *bases.Expr) bool { return expr.Mentions(names...) })
	}
	q := &Query{vault: &vault{
		ctx: ctx, call: call, withTags: mentions("tags", "hasTag"), withLinks: mentions("links", "embeds", "hasLink", "linksTo"),
		files: map[uuid.UUID]*Row{}, links: map[uuid.UUID]map[string]uuid.UUID{}, backlinks: map[uuid.UUID][]uuid.UUID{}, named: map[string]uuid.UUID{},
	}}
	q.Query = bases.Query{Vault: q.vault, Now: call.Local(time.Now()), Deadline: time.Now().Add(timeAllowed)}
	return q
}

// Parse reads an argument that is an expression, if it was sent.
func Parse(field string, text *string) (*bases.Expr, error) {
	expr, err := bases.Parse(optional.Or("true", text))
	if err != nil {
		return nil, fault.Invalid(field, "%s.", err)
	}
	return expr, nil
}

// Failure returns why the results so far are not to be used, if they are not. field names the argument that holds the query.
func (q *Query) Failure(field string) error {
	if q.vault.err == nil && q.Err != nil {
		return fault.New(model.ErrorCodeLimitExceeded, "%s %s.", field, q.Err).At(field)
	}
	return q.vault.err
}

// Scope narrows what a filter is tried on.
type Scope struct {
	// Among is nil for all.
	Among     []uuid.UUID
	WithFiles bool
	// Admits may be nil.
	Admits func(*Row) bool
}

// Find returns, in no order, those that pass a filter.
func (q *Query) Find(filter *bases.Expr, scope Scope) (found []*bases.File) {
	if scope.Among == nil {
		scope.Among = q.candidates(filter)
	}
	for _, row := range q.vault.walk(scope.Among, scope.WithFiles) {
		if (row.IsNote || scope.WithFiles) && (scope.Admits == nil || scope.Admits(row)) && bases.IsTruthy(q.Evaluate(filter, &row.File)) {
			found = append(found, &row.File)
		}
	}
	q.Expect(found)
	return found
}

// Load returns some notes or files by their ids, without those that are hidden or mere folders.
func (q *Query) Load(ids ...uuid.UUID) map[uuid.UUID]*bases.File {
	files := map[uuid.UUID]*bases.File{}
	for _, row := range q.vault.walk(append([]uuid.UUID{}, ids...), true) {
		files[row.ID] = &row.File
	}
	return files
}

// Expect says which files are evaluated next, in order, so that what they need is loaded together.
func (q *Query) Expect(files []*bases.File) { q.vault.expect(files) }
