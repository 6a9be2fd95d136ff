// Package seen keeps a token that writes from an old copy of a text from erasing what others have written since.
//
// op stores which version each token last read. When the token sends a whole text, that version is
// wound back out of the history and serves as the base of a three-way merge.
package seen

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// Text is the one field of a record that callers write whole, as it is now.
type Text struct {
	history.Version
	field string
}

// Of names a record's text. It is a history.Text, or else a list, of which each item counts as a line of JSON.
func Of(kind model.Kind, id uuid.UUID, version int, field string, value any) Text {
	return Text{history.Version{Kind: kind, ID: id, Number: version, State: history.Fields{field: value}.State()}, field}
}

// String returns the text.
func (t Text) String() string { return t.in(t.Version) }

func (t Text) in(version history.Version) string {
	if text, isText := version.State[t.field].(history.Text); isText {
		return string(text)
	}
	var lines strings.Builder
	items, _ := version.State[t.field].([]any)
	for _, item := range items {
		_ = json.NewEncoder(&lines).Encode(item) // it was decoded from JSON
	}
	return lines.String()
}

// Show notes that the reply holds the text.
func (t Text) Show(call *op.Call) { call.Shows(t.Kind, t.ID, t.Number, t.String()) }

// ShowPart is Show for a span of the text. The rest of the token's copy stays as it was.
func (t Text) ShowPart(ctx context.Context, call *op.Call, start, end int) error {
	held, err := t.heldBy(ctx, call)
	if err != nil || !call.Caller.Remembers(t.Kind) {
		return err
	}
	missed := slices.DeleteFunc(history.Edits(t.String(), held.copy), func(edit history.Edit) bool {
		return start <= edit.At && edit.At+len(edit.Old) <= end
	})
	call.SetCopy(t.ID, history.Apply(t.String(), missed))
	t.Show(call)
	return nil
}

// held is what a token has of a text. glimpse is a later text that it was sent and may have ignored, or else the same.
type held struct {
	copy, glimpse string
	// isOwn is true if all that it has missed are links that its own renames rewrote.
	isOwn bool
}

func holding(text string) held { return held{copy: text, glimpse: text} }

// heldBy returns the current text for a token that has never read it.
func (t Text) heldBy(ctx context.Context, call *op.Call) (held, error) {
	current := t.String()
	if known := call.Copy(t.ID); known != nil {
		return holding(*known), nil
	} else if !call.Caller.Remembers(t.Kind) {
		return holding(current), nil
	}
	sighting, err := call.DB.GetSighting(ctx, call.Caller.WorkspaceID, call.Caller.TokenID, t.ID)
	if errors.Is(err, pgx.ErrNoRows) {
		return holding(current), nil
	} else if err != nil {
		return held{}, err
	}

	glimpsed, glimpse, byOthers, byRenames := optional.Or(0, sighting.Glimpsed), current, false, false
	read, err := t.Rewind(ctx, call.DB, sighting.Version, func(before, after history.Version, token *uuid.UUID, isSideEffect bool) {
		if before.Number == glimpsed {
			glimpse = t.in(before)
		}
		if t.in(before) != t.in(after) {
			byOthers, byRenames = byOthers || token == nil || *token != call.Caller.TokenID, byRenames || isSideEffect
		}
	})
	if err != nil || !byOthers && !byRenames && sighting.Edits == nil { // it knows of its own changes, such as an undo
		return holding(current), err
	}
	var edits []history.Edit
	if sighting.Edits != nil {
		err = json.Unmarshal(sighting.Edits, &edits)
	}
	own := history.Apply(t.in(read), edits)
	if sighting.Glimpsed == nil {
		glimpse = own
	}
	return held{own, glimpse, !byOthers && sighting.Edits == nil}, err
}
