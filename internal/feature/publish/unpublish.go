package publish

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Unpublish takes a note's page offline, if it has one. A read-only project does not stand in its way.
func Unpublish(ctx context.Context, call *op.Call, in model.NotesUnpublishInput) (model.PublicationState, error) {
	state := model.PublicationState{BrokenLinks: []model.BrokenLink{}}
	if _, err := record.Pages.Open(ctx, call, in.ID); fault.Is(err, model.ErrorCodeNotFound) {
		return state, fault.NotFound("id", model.KindNote)
	} else if err != nil {
		return state, err
	}
	return state, TakeDown(ctx, call, []uuid.UUID{in.ID}, optional.Or(false, in.ConfirmTakedown))
}

// TakeDown takes the pages of some locked notes offline, unless other pages link to them and that is not confirmed.
func TakeDown(ctx context.Context, call *op.Call, notes []uuid.UUID, confirmed bool) error {
	online, err := call.DB.ListOnlinePages(ctx, notes)
	if err != nil || len(online) == 0 {
		return err
	}
	if err := call.AuthorizePublicChange("This takes a public page offline"); err != nil {
		return err
	}
	if !confirmed {
		if err := refuseIfLinked(ctx, call, online); err != nil {
			return err
		}
	}
	for _, id := range online {
		before, err := record.Pages.Open(ctx, call, id)
		if err != nil {
			return err
		}
		after := before
		after.Online = false
		if err := save(ctx, call, before, after); err != nil {
			return err
		}
	}
	return nil
}

func refuseIfLinked(ctx context.Context, call *op.Call, notes []uuid.UUID) error {
	linking, err := call.DB.ListLinkingPages(ctx, notes)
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
