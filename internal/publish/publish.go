package publish

import (
	"context"
	"time"

	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/fault"
	"beryl/internal/history"
	"beryl/internal/op"
)

// Publish puts a note's current text online.
func Publish(ctx context.Context, call *op.Call, in model.NotesPublishInput) (model.PublicationState, error) {
	var state model.PublicationState
	note, before, err := lock(ctx, call, in.ID)
	if err != nil {
		return state, err
	}
	after := before
	err = after.configure(ctx, call, settings{Display: in.Display, Password: in.Password, ExpiresAt: in.ExpiresAt, Slug: in.Slug, DomainID: in.DomainID})
	if err != nil {
		return state, err
	}
	if after.ExpiresAt != nil && after.ExpiresAt.Before(time.Now()) {
		return state, fault.Invalid("expires_at", `has passed, so nobody would see the page. Send a later time, or "" to clear it.`)
	}
	if state.BrokenLinks, err = after.takeText(ctx, call, note); err != nil {
		return state, err
	}
	if len(state.BrokenLinks) > 0 && !edit.Value(false, in.Confirm) {
		refusal := fault.New(model.ErrorCodeBrokenLinks, "Visitors could not follow the links in broken_links, so nothing was published. "+
			"Publish their targets or remove the links, or send confirm: true to show them as plain text.")
		refusal.Reply.BrokenLinks = state.BrokenLinks
		return state, refusal
	}

	after.Online = true
	if !history.Same(before.text(), after.text()) {
		after.PublishedAt = time.Now()
	}
	if err := save(ctx, call, note, before, after); err != nil {
		return state, err
	}
	state.Publication, err = current(ctx, call, note)
	return state, err
}
