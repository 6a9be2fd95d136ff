package history

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
)

// Version is a record at one point of its history.
type Version struct {
	Kind   model.Kind
	ID     uuid.UUID
	Number int
	// State may hold only the fields that are of interest.
	State State
}

// Step is told of each change that Rewind takes back. token is nil for the command line and for a change out of the caller's sight.
type Step func(before, after Version, token *uuid.UUID, isSideEffect bool)

// Rewind returns an earlier version of a record. The caller must be one who has seen that version, or may.
func (v Version) Rewind(ctx context.Context, queries *db.Queries, to int, step Step) (Version, error) {
	const batch = 20 // any of them may hold a whole note twice
	for v.Number > to {
		oldest := max(to+1, v.Number-batch+1)
		rows, err := queries.ListAllVersions(ctx, db.ListAllVersionsParams{RecordID: v.ID, Kind: v.Kind, Oldest: oldest, Newest: v.Number})
		if err != nil {
			return v, err
		} else if len(rows) != v.Number-oldest+1 {
			return v, fmt.Errorf("the history of the %s %s has a gap before version %d", v.Kind, v.ID, v.Number)
		}
		for _, row := range rows {
			var changes map[string]Change
			if err := json.Unmarshal(row.Fields, &changes); err != nil {
				return v, err
			}
			maps.DeleteFunc(changes, func(name string, _ Change) bool { _, wanted := v.State[name]; return !wanted })
			after := v
			v.Number, v.State = v.Number-1, v.State.Before(changes)
			if step != nil {
				step(v, after, row.TokenID, row.IsSideEffect)
			}
		}
	}
	return v, nil
}
