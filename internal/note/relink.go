package note

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/internal/link"
	"beryl/internal/markdown"
	"beryl/internal/op"
)

// relink rewrites the links that a note's new title or place has made wrong, and returns the note,
// since some of them may be its own. A link that cannot be rewritten still resolves by id.
func relink(ctx context.Context, call *op.Call, before, after db.Note) (db.Note, error) {
	renamings, err := link.Stale(ctx, call, before, after)
	if err != nil {
		return after, err
	}
	for _, renaming := range renamings {
		holder, err := call.DB.LockNote(ctx, renaming.Note)
		if errors.Is(err, pgx.ErrNoRows) {
			continue
		} else if err != nil {
			return after, err
		}
		body, spellable := markdown.Retarget(holder.Body, renaming.Of)
		if !spellable || body == holder.Body || len(body) > limit.NoteBody.Max {
			continue
		}
		edited := holder
		edited.Body = body
		if err = link.Repin(ctx, call, renaming); err == nil && holder.ID == after.ID {
			after, err = amend(ctx, call, holder, edited)
		} else if err == nil {
			err = save(ctx, call, holder, edited)
		}
		if err != nil {
			return after, err
		}
	}
	return after, nil
}

// amend changes the version that the call has just stored, which is yet to be recorded.
func amend(ctx context.Context, call *op.Call, before, after db.Note) (db.Note, error) {
	read, err := derive(&after)
	if err != nil {
		return after, err
	}
	return store(ctx, call, before, after, read)
}
