package history

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
)

// Entry is what one call did to one record.
type Entry struct {
	// Position orders a change's entries.
	Position  int        `json:"position"`
	Kind      model.Kind `json:"kind"`
	RecordID  uuid.UUID  `json:"record_id"`
	ProjectID *uuid.UUID `json:"project_id"`
	// Version is the one that the change made; zero for what has none, such as a membership.
	Version int               `json:"version,omitzero"`
	Fields  map[string]Change `json:"fields"`
	Undoes  Undoes            `json:"undoes,omitzero"`
}

// Undoes holds, for each of a record's earlier versions that an entry takes back, in which fields.
type Undoes map[int][]string

// Actor is who made a change. The zero value is the command line.
type Actor struct {
	UserID, TokenID  *uuid.UUID
	Email, TokenName *string
}

// Header is what the entries of one change share.
type Header struct {
	Workspace, ID uuid.UUID
	Operation     string
	Actor
	// IsBegun is true if some of its entries were saved before.
	IsBegun bool
}

// Save stores a call's entries, in the call's own transaction.
func Save(ctx context.Context, queries *db.Queries, change Header, entries ...Entry) error {
	if len(entries) == 0 {
		return nil
	}
	encoded, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	return queries.RecordChange(ctx, db.RecordChangeParams{
		WorkspaceID: change.Workspace, ID: change.ID, Operation: change.Operation, IsFirstPart: !change.IsBegun,
		UserID: change.UserID, UserEmail: change.Email, TokenID: change.TokenID, TokenName: change.TokenName, Entries: encoded,
	})
}
