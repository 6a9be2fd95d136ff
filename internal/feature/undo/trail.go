package undo

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record"
)

// part is what a version did to one field.
type part struct {
	version int
	field   string
}

// version is one step of a record's history.
type version struct {
	number        int
	changes       map[string]history.Change
	before, after history.State
	change, token uuid.UUID
	undoes        history.Undoes
}

func (v version) created() bool { return v.number == 1 }

func (v version) trashed() bool { return v.changes[history.Deleted].To != nil }

func (v version) restored() bool { return v.changes[history.Deleted].From != nil }

func (v version) crossesTrash() bool { return v.created() || v.trashed() || v.restored() }

// fields names all that taking the version back is about, even what an undo found no need to change.
func (v version) fields() []string {
	if v.crossesTrash() {
		return []string{history.Deleted}
	}
	names := slices.Concat(append(slices.Collect(maps.Values(v.undoes)), slices.Collect(maps.Keys(v.changes)))...)
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// outstanding is those of a version's fields that have not been taken back yet.
func (t *trail) outstanding(v version) []string {
	return slices.DeleteFunc(v.fields(), func(field string) bool { return t.undone[part{v.number, field}] })
}

// trail walks one record's history backwards.
type trail struct {
	key
	// state is the record as it was at version, and oldest is the last version that the undo will ask for.
	state           history.State
	version, oldest int
	fetched         []db.ListVersionsRow
	// undone is what an earlier undo has taken back, and that is to stay so.
	undone map[part]bool
	// editors are the tokens that made the versions passed over; the nil id is the command line.
	editors map[uuid.UUID]bool

	// start is the record as this undo found it. held are the values that it would have been given,
	// but for exposing it. A later step may still replace them.
	start, held history.State
	heldIn      model.UndoStep
}

func newTrail(stored record.Record, oldest int) *trail {
	state := stored.Fields().State()
	return &trail{
		key: key{stored.Kind(), stored.ID()}, state: state, start: state, version: stored.Version(), oldest: oldest,
		undone: map[part]bool{}, editors: map[uuid.UUID]bool{},
	}
}

// back winds the trail to just before a version, and returns that version.
func (t *trail) back(ctx context.Context, call *op.Call, number int) (version, error) {
	for {
		passed, err := t.previous(ctx, call)
		switch {
		case err != nil || passed.number == number:
			return passed, err
		case passed.change == call.ChangeID: // this undo has carried it along with a record above it
			t.start = passed.before
		default:
			t.editors[passed.token] = true
			t.leave(passed, passed.fields())
		}
	}
}

// leave is told of fields of a version that this undo does not take back. If that version was an undo itself, what it undid stays undone.
func (t *trail) leave(v version, fields []string) {
	for number, undone := range v.undoes {
		for _, field := range undone {
			if slices.Contains(fields, field) && !t.undone[part{v.number, field}] {
				t.undone[part{number, field}] = true
			}
		}
	}
}

func (t *trail) previous(ctx context.Context, call *op.Call) (version, error) {
	const versionsAtOnce = 20 // any of them may hold a whole note twice
	hasNext := func() bool { return len(t.fetched) > 0 && t.fetched[0].Version == t.version }
	if !hasNext() {
		if err := call.WithTrash(ctx, func() error { return fetch(ctx, call, []*trail{t}, versionsAtOnce, math.MaxInt32) }); err != nil {
			return version{}, err
		} else if !hasNext() {
			return version{}, fault.Obstacle("You cannot see all that has happened to it since.")
		}
	}
	row := t.fetched[0]
	passed := version{number: row.Version, change: row.ChangeID, token: optional.Or(uuid.Nil, row.TokenID), after: t.state}
	if err := errors.Join(json.Unmarshal(row.Fields, &passed.changes), json.Unmarshal(row.Undoes, &passed.undoes)); err != nil {
		return version{}, err
	}
	passed.before = t.state.Before(passed.changes)
	t.state, t.version, t.fetched = passed.before, t.version-1, t.fetched[1:]
	return passed, nil
}

// prefetch gives many trails their latest versions at once, where those are small.
func prefetch(ctx context.Context, call *op.Call, trails []*trail) error {
	const versions, mostBytes = 3, 16 << 10
	if trails == nil {
		return nil
	}
	return cmp.Or(call.SaveHistory(ctx), fetch(ctx, call, trails, versions, mostBytes))
}

func fetch(ctx context.Context, call *op.Call, trails []*trail, versions, mostBytes int) error {
	asked, byKey := db.ListVersionsParams{RowLimit: versions, MostBytes: mostBytes}, map[key]*trail{}
	for _, t := range trails {
		asked.RecordIDs, asked.Kinds = append(asked.RecordIDs, t.id), append(asked.Kinds, string(t.kind))
		asked.Oldest, asked.Newest = append(asked.Oldest, t.oldest), append(asked.Newest, t.version)
		t.fetched, byKey[t.key] = nil, t
	}
	rows, err := call.DB.ListVersions(ctx, asked)
	for _, row := range rows {
		t := byKey[key{row.Kind, row.RecordID}]
		t.fetched = append(t.fetched, row)
	}
	return err
}
