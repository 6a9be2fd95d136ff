package note

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/rules/markdown"
)

// relink rewrites the links that a note's new title or place has made wrong, and returns the note,
// since some of them may be its own. A link that cannot be rewritten still resolves by id.
func relink(ctx context.Context, call *op.Call, before, after db.Note) (db.Note, relinking, error) {
	var done relinking
	renamings, err := link.Stale(ctx, call, before, after)
	if err != nil {
		return after, done, err
	}
	for _, renaming := range renamings {
		holder, err := call.DB.LockNote(ctx, renaming.Note)
		if errors.Is(err, pgx.ErrNoRows) {
			continue
		} else if err != nil {
			return after, done, err
		}
		body, spellable := markdown.Retarget(holder.Body, renaming.Of)
		if !spellable || len(body) > limit.NoteBody.Max {
			done.unspelt++
			continue
		} else if body == holder.Body {
			continue
		}
		done.rewritten++
		edited := holder
		edited.Body = body
		if err = link.Repin(ctx, call, renaming); err == nil && holder.ID == after.ID {
			after, err = amend(ctx, call, holder, edited)
		} else if err == nil {
			err = save(ctx, call, holder, edited)
		}
		if err != nil {
			return after, done, err
		}
	}
	return after, done, nil
}

// relinking counts notes.
type relinking struct{ rewritten, unspelt int }

func (r relinking) notice(ctx context.Context, call *op.Call, path string) (*string, error) {
	var sentences []string
	if r.rewritten > 0 {
		sentences = append(sentences, fmt.Sprintf("Notes whose links were rewritten: %d.", r.rewritten))
	}
	if r.unspelt > 0 {
		sentences = append(sentences, fmt.Sprintf("Notes that cannot spell the new name in a link, and still lead here by the old one: %d.", r.unspelt))
	}
	namesakes, err := call.DB.FindNotes(ctx, pathKey(path), true)
	if len(namesakes) > 1 {
		sentences = append(sentences, "Another note has the same path, so a new link to that leads to the older of them.")
	}
	if sentences == nil {
		return nil, err
	}
	return new(strings.Join(sentences, " ")), err
}

// amend changes the version that the call has just stored, which is yet to be recorded.
func amend(ctx context.Context, call *op.Call, before, after db.Note) (db.Note, error) {
	links, err := derive(&after)
	if err != nil {
		return after, err
	}
	return store(ctx, call, before, after, links)
}
