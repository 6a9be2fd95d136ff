package publish

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/fault"
	"beryl/internal/op"
)

// Unpublish takes a note's page offline, if it has one. A read-only project does not stand in its way.
func Unpublish(ctx context.Context, call *op.Call, in model.NotesUnpublishInput) (model.PublicationState, error) {
	state := model.PublicationState{BrokenLinks: []model.BrokenLink{}}
	note, before, err := lock(ctx, call, in.ID, call.AuthorizeRole)
	if err != nil || !before.Online {
		return state, err
	}
	if !edit.Value(false, in.ConfirmTakedown) {
		if err := refuseIfLinked(ctx, call, note.ID); err != nil {
			return state, err
		}
	}
	after := before
	after.Online = false
	return state, save(ctx, call, note, before, after)
}

func refuseIfLinked(ctx context.Context, call *op.Call, note uuid.UUID) error {
	linking, err := call.DB.ListLinkingPages(ctx, note)
	if err != nil || len(linking) == 0 {
		return err
	}
	refusal := fault.New(model.ErrorCodeStillLinked, "The pages in linked_from link to this one, so it is still online. "+
		"Send confirm_takedown: true to take it down and turn those links into plain text.")
	for _, page := range linking {
		refusal.Reply.LinkedFrom = append(refusal.Reply.LinkedFrom,
			model.LinkingPage{ID: page.NoteID, URL: call.PageURL(page.Host, page.Slug), Title: ifReadable(call, page.Title)})
	}
	return refusal
}
