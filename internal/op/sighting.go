package op

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/op/history"
	"beryl/internal/postgres"
)

// Sightings are the texts that one call has shown its token. internal/record/seen says what they are for.
type Sightings map[uuid.UUID]*sighting

type sighting struct {
	version int
	text    string
	// copy is what the token has of the text, if the call knows better than that it is all of this version.
	copy *string
}

// Remembers reports whether Beryl keeps track of what the caller sees of a kind of record: whether it
// could write back what it reads. A login is left out, since each of its tabs names the version that it has.
func (c *Caller) Remembers(kind model.Kind) bool {
	return c.TokenID != uuid.Nil && !c.IsLogin && !c.GetsNoBody && c.Role != model.RoleViewer && c.Reads(kind) && c.Holds(WriteScope(kind))
}

// Shows notes that the reply holds a version of a record's text.
func (c *Call) Shows(kind model.Kind, id uuid.UUID, version int, text string) {
	if c.Caller.Remembers(kind) {
		shown := c.sightingOf(id)
		shown.version, shown.text = version, text
	}
}

// MayShow is Shows for a reply, such as an export, of which the token may read any part or none.
func (c *Call) MayShow(kind model.Kind, id uuid.UUID, version int) {
	c.Shows(kind, id, version, "")
	c.showsOnlyGlimpses = true
}

// SetCopy says what the token holds of a record's text, where that may not be all that the reply shows.
func (c *Call) SetCopy(id uuid.UUID, text string) { c.sightingOf(id).copy = &text }

// Copy returns what SetCopy was last told in this call, or nil.
func (c *Call) Copy(id uuid.UUID) *string {
	if known := c.sightings[id]; known != nil {
		return known.copy
	}
	return nil
}

func (c *Call) sightingOf(id uuid.UUID) *sighting {
	if c.sightings == nil {
		c.sightings = Sightings{}
	}
	if c.sightings[id] == nil {
		c.sightings[id] = &sighting{}
	}
	return c.sightings[id]
}

// save stores sightings. Unless the token asked to read the texts and got them whole, they are only glimpses.
func (s Sightings) save(ctx context.Context, queries *db.Queries, caller *Caller, glimpsed bool) error {
	type row struct {
		RecordID uuid.UUID      `json:"record_id"`
		Version  int            `json:"version"`
		Edits    []history.Edit `json:"edits,omitempty"`
		Glimpsed int            `json:"glimpsed,omitzero"`
	}
	var copies, glimpses []row
	for id, shown := range s {
		seen := row{RecordID: id, Version: shown.version}
		if shown.copy != nil && *shown.copy != shown.text {
			seen.Edits = history.Edits(shown.text, *shown.copy)
		}
		if glimpsed {
			seen.Glimpsed = shown.version
		}
		switch {
		case shown.version == 0:
		case glimpsed && shown.copy == nil:
			glimpses = append(glimpses, seen)
		default:
			copies = append(copies, seen)
		}
	}
	params := func(rows []row) db.SaveSightingsParams {
		encoded, _ := json.Marshal(rows) // they are ids, numbers and texts
		return db.SaveSightingsParams{WorkspaceID: caller.WorkspaceID, TokenID: caller.TokenID, UserID: caller.UserID, Sightings: encoded}
	}
	var err error
	if copies != nil {
		err = queries.SaveSightings(ctx, params(copies))
	}
	if glimpses != nil && err == nil {
		err = queries.SaveGlimpses(ctx, db.SaveGlimpsesParams(params(glimpses)))
	}
	return err
}

// Remember stores what a read or a refusal has shown, before that is sent. cut is true if the reply lost some of it.
//
// It does not wait for the disk: the next edit, which is what a sighting protects, flushes the log up to itself.
// If it fails, as on a full disk, the read is served all the same.
func (s *Service) Remember(ctx context.Context, caller *Caller, shown Sightings, cut bool) {
	if len(shown) == 0 {
		return
	}
	_, err := s.sightings.Do(ctx, fmt.Sprint(caller.TokenID, caller.WorkspaceID, cut), shown, func(ctx context.Context, all []Sightings) (struct{}, error) {
		return struct{}{}, s.database.InLane(ctx, postgres.Lane{Workspace: caller.WorkspaceID}, func() error {
			return s.database.Transact(ctx, postgres.Write, func(tx *postgres.Pipeline) error {
				queries := db.New(tx)
				return cmp.Or(queries.CommitLazily(ctx), latestOf(all).save(ctx, queries, caller, cut))
			})
		})
	})
	if err != nil && ctx.Err() == nil {
		slog.WarnContext(ctx, "what a token has read could not be stored", observe.Cause(err))
	}
}

func latestOf(all []Sightings) Sightings {
	latest := Sightings{}
	for _, each := range all {
		for id, shown := range each {
			if latest[id] == nil || latest[id].version <= shown.version {
				latest[id] = shown
			}
		}
	}
	return latest
}

// quotedBy returns the sighting of the text that a refusal holds, if it holds one.
func (s Sightings) quotedBy(err error) Sightings {
	quoted := Sightings{}
	if refusal, refused := errors.AsType[*fault.Error](err); refused && refusal.Reply.CurrentText != nil {
		for id, shown := range s {
			if shown.version > 0 { // a reply is put together last, so only the refusal has shown anything
				quoted[id] = &sighting{version: shown.version}
			}
		}
	}
	return quoted
}

// ForgetSightings erases those of tokens that have ended.
func ForgetSightings(ctx context.Context, database *postgres.Database) error {
	return db.New(database).ForgetSightings(ctx)
}
