// Package record is the one write path. Each kind of record is declared once, as a Kind, and Save
// takes records as they were and as they are to be. It owns access, places, versions, the history,
// the feed and all that is derived: tags, paths, links and the search index.
package record

import (
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/link"
	"beryl/internal/record/search"
	"beryl/internal/record/tree"
)

// Kind declares a kind of record, whose rows have the type R.
type Kind[R any] struct {
	Name model.Kind
	// Fields are those that the history keeps.
	Fields func(*R) history.Fields

	columns func(*R) columns
	// lock returns those of some records that the caller sees.
	lock func(*db.Queries, context.Context, []uuid.UUID) ([]R, error)
	// store inserts a row if before is nil, and otherwise updates it.
	store func(ctx context.Context, queries *db.Queries, before, after *R) error

	// The rest are optional.

	// nestsUnder is the kind of its parent.
	nestsUnder model.Kind
	// authorize takes the place of the operation's role in the record's project.
	authorize func(context.Context, *op.Call, *R) error
	// derive fills in the columns that follow from the others. It uses no database, so many can run at once.
	derive func(before, after *R) error
	// check refuses a change that breaks a rule of this kind's own.
	check func(ctx context.Context, call *op.Call, before, after *R) error
	// plan comes before store, and asks for the jobs that the record needs.
	plan     func(ctx context.Context, call *op.Call, before, after *R) error
	document func(*R) search.Document
	node     func(*R) *link.Node
}

// columns point at those of a row's columns that kinds have in common. A kind leaves nil what it lacks.
type columns struct {
	id                   *uuid.UUID
	title                *string
	version              *int
	project, parent      **uuid.UUID
	createdAt, updatedAt *time.Time
	deletedAt            **time.Time
	// hasFixedProject is true of a record whose project is not its own to choose.
	hasFixedProject bool
}

// Record is a row of any kind.
type Record interface {
	Kind() model.Kind
	ID() uuid.UUID
	Title() string
	Version() int
	Place() tree.Place
	IsTrashed() bool
	// Fields point into the row.
	Fields() history.Fields
	// Row is a pointer to the row, in the kind's own type.
	Row() any
	// Copy returns a draft, to be changed and saved.
	Copy() Record
	// Authorize checks that the caller may change the record where it is.
	Authorize(context.Context, *op.Call) error

	columns() columns
	nestsUnder() model.Kind
	derive(before Record) error
	check(ctx context.Context, call *op.Call, before Record) error
	store(ctx context.Context, call *op.Call, before Record) error
	document() *search.Document
	node() *link.Node
}

// Of returns a row as a Record.
func (k *Kind[R]) Of(stored *R) Record { return row[R]{k, stored} }

type row[R any] struct {
	kind *Kind[R]
	row  *R
}

func (r row[R]) Kind() model.Kind       { return r.kind.Name }
func (r row[R]) ID() uuid.UUID          { return *r.columns().id }
func (r row[R]) Title() string          { return *r.columns().title }
func (r row[R]) Version() int           { return *r.columns().version }
func (r row[R]) IsTrashed() bool        { return optional.Or(nil, r.columns().deletedAt) != nil }
func (r row[R]) Fields() history.Fields { return r.kind.Fields(r.row) }
func (r row[R]) Row() any               { return r.row }
func (r row[R]) Copy() Record           { return r.kind.Of(new(*r.row)) }
func (r row[R]) columns() columns       { return r.kind.columns(r.row) }
func (r row[R]) nestsUnder() model.Kind { return r.kind.nestsUnder }

func (r row[R]) Place() tree.Place {
	at := r.columns()
	return tree.Place{Parent: optional.Or(nil, at.parent), Project: *at.project}
}

func (r row[R]) Authorize(ctx context.Context, call *op.Call) error {
	authorize := func() error { return call.Authorize(ctx, r.Place().Project) }
	if r.kind.authorize != nil {
		authorize = func() error { return r.kind.authorize(ctx, call, r.row) }
	}
	if r.IsTrashed() && r.Place().Project != nil { // its project may be in the trash too
		return call.WithTrash(ctx, authorize)
	}
	return authorize()
}

func rowOf[R any](record Record) *R {
	if record == nil {
		return nil
	}
	return record.Row().(*R)
}

func (r row[R]) derive(before Record) error {
	if r.kind.derive == nil {
		return nil
	}
	return r.kind.derive(rowOf[R](before), r.row)
}

func (r row[R]) check(ctx context.Context, call *op.Call, before Record) error {
	if r.kind.check == nil {
		return nil
	}
	return r.kind.check(ctx, call, rowOf[R](before), r.row)
}

func (r row[R]) store(ctx context.Context, call *op.Call, before Record) error {
	if r.kind.plan != nil {
		if err := r.kind.plan(ctx, call, rowOf[R](before), r.row); err != nil {
			return err
		}
	}
	return r.kind.store(ctx, call.DB, rowOf[R](before), r.row)
}

func (r row[R]) document() *search.Document {
	if r.kind.document == nil || r.IsTrashed() {
		return nil
	}
	document := r.kind.document(r.row)
	document.Kind, document.ID, document.ProjectID, document.Title = r.Kind(), r.ID(), r.Place().Project, r.Title()
	return &document
}

func (r row[R]) node() *link.Node {
	if r.kind.node == nil {
		return nil
	}
	node := r.kind.node(r.row)
	node.ID, node.Place, node.Title, node.IsTrashed = r.ID(), r.Place(), r.Title(), r.IsTrashed()
	return node
}
