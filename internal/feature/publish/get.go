package publish

import (
	"context"
	"errors"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Get returns a note's page, and what publishing the note now would run into.
func Get(ctx context.Context, call *op.Call, in model.NoteInput) (model.PublicationState, error) {
	note, err := call.DB.GetNote(ctx, in.ID)
	if err != nil {
		return model.PublicationState{}, fault.IfMissing(err, "id", model.KindNote)
	}
	draft, err := record.PageOf(ctx, call.DB, note)
	if err != nil {
		return model.PublicationState{}, err
	}
	state, err := takeText(ctx, call, &draft, note)
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		state.BrokenLinks, state.Warning = []model.BrokenLink{}, &refusal.Reply.Message
	} else if err != nil {
		return state, err
	}
	page, online, err := find(ctx, call, note)
	if online {
		state.Publication = page
	} else {
		state.Offline = page
	}
	return state, err
}
