package publish

import (
	"context"
	"errors"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/op"
)

// Get returns a note's page, and what publishing the note now would run into.
func Get(ctx context.Context, call *op.Call, in model.NoteInput) (model.PublicationState, error) {
	var state model.PublicationState
	note, err := call.DB.GetNote(ctx, in.ID)
	if err != nil {
		return state, fault.IfMissing(err, "id", model.KindNote)
	}
	draft := publication{Publication: db.Publication{NoteID: note.ID}}
	state.BrokenLinks, err = draft.takeText(ctx, call, note)
	if tooMuch, refused := errors.AsType[*fault.Error](err); refused {
		state.BrokenLinks, state.CannotPublish = []model.BrokenLink{}, &tooMuch.Reply.Message
	} else if err != nil {
		return state, err
	}
	state.Publication, err = current(ctx, call, note)
	return state, err
}
