package undo

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

type key struct {
	kind model.Kind
	id   uuid.UUID
}

func keyOf(version made) key { return key{version.Kind, version.RecordID} }

// trail walks one record's history backwards.
type trail struct {
	key
	// state is the record as it was at version.
	state   history.State
	version int
	fetched []db.ListVersionsRow
	// undone is what an undo that still stands has taken back.
	undone map[part]bool
	// editors are the tokens that made the versions passed over; the nil id is the command line.
	editors map[uuid.UUID]bool

	// start is the record as this undo found it. held are the values that it would have been given,
	// but for exposing it. A later step may still replace them.
	start, held history.State
	heldIn      model.UndoStep
}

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
	token         uuid.UUID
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

// back winds the trail to just before a version, and returns that version.
func (t *trail) back(ctx context.Context, call *op.Call, target int) (version, error) {
	for {
		passed, err := t.previous(ctx, call, target)
		if err != nil || passed.number == target {
			return passed, err
		}
		t.editors[passed.token] = true
		t.stands(passed, passed.fields())
	}
}

// stands notes that some fields of a version are not being taken back, so that what they took back stays so.
func (t *trail) stands(v version, fields []string) {
	for number, undone := range v.undoes {
		for _, field := range undone {
			if slices.Contains(fields, field) && !t.undone[part{v.number, field}] {
				t.undone[part{number, field}] = true
			}
		}
	}
}

func (t *trail) previous(ctx context.Context, call *op.Call, oldest int) (version, error) {
	const batch = 20 // any of them may hold a whole note twice
	if len(t.fetched) == 0 {
		err := call.WithTrash(ctx, func() (err error) {
			t.fetched, err = call.DB.ListVersions(ctx, db.ListVersionsParams{RecordID: t.id, Kind: t.kind, Oldest: oldest, Newest: t.version, RowLimit: batch})
			return err
		})
		if err != nil {
			return version{}, err
		}
	}
	if len(t.fetched) == 0 || t.fetched[0].Version != t.version {
		return version{}, fault.Obstacle("You cannot see all that has happened to it since.")
	}
	row := t.fetched[0]
	passed := version{number: row.Version, after: t.state}
	if err := errors.Join(json.Unmarshal(row.Fields, &passed.changes), json.Unmarshal(row.Undoes, &passed.undoes)); err != nil {
		return version{}, err
	}
	if row.TokenID != nil {
		passed.token = *row.TokenID
	}
	passed.before = t.state.Before(passed.changes)
	t.state, t.version, t.fetched = passed.before, t.version-1, t.fetched[1:]
	return passed, nil
}
