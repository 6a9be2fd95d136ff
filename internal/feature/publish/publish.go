package publish

import (
	"context"
	"fmt"
	"strings"
	"time"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// Publish puts a note's current text online.
func Publish(ctx context.Context, call *op.Call, in model.NotesPublishInput) (model.PublicationState, error) {
	var state model.PublicationState
	note, before, err := open(ctx, call, in.ID)
	if err != nil {
		return state, err
	}
	if err := op.CheckVersion(before.Version, in.IfVersion); err != nil {
		return state, err
	}
	after := before
	err = configure(ctx, call, &after, settings{Display: in.Display, Password: in.Password, ExpiresAt: in.ExpiresAt, Slug: in.Slug, DomainID: in.DomainID})
	if err != nil {
		return state, err
	}
	if after.ExpiresAt != nil && after.ExpiresAt.Before(time.Now()) {
		return state, fault.Invalid("expires_at", `has passed, so nobody would see the page. Send a later time, or "" to clear it.`)
	}
	if state, err = takeText(ctx, call, &after, note); err != nil {
		return state, err
	}
	if !optional.Or(false, in.Confirm) {
		if err := refuseUnconfirmed(state); err != nil {
			return state, err
		}
	}

	after.Online = true
	if !history.Same(before.Text(), after.Text()) {
		after.PublishedAt = time.Now()
	}
	if err := save(ctx, call, before, after); err != nil {
		return state, err
	}
	state.Publication, err = stored(ctx, call, note)
	return state, err
}

// refuseUnconfirmed names all that confirm would let through, since one confirm covers it all.
func refuseUnconfirmed(state model.PublicationState) error {
	var refusal *fault.Error
	switch {
	case len(state.BrokenLinks) > 0:
		refusal = fault.New(model.ErrorCodeBrokenLinks, "Visitors could not follow the links in broken_links, so nothing was published. "+
			"Publish their targets or remove the links, or send confirm: true to show them as plain text.")
		refusal.Reply.BrokenLinks = state.BrokenLinks
	case state.Warning != nil:
		refusal = fault.New(model.ErrorCodeUnclearComment, "Nothing was published. Mend the note, or send confirm: true.")
	case len(state.PrivateFiles) > 0:
		refusal = fault.New(model.ErrorCodeConfirmRequired, "Nothing was published. Ask the user, and then send confirm: true.").At("confirm")
	default:
		return nil
	}
	if len(state.PrivateFiles) > 0 {
		refusal.Reply.Message = fmt.Sprintf("The page would serve files that some of the note's readers cannot see: %.500s. %s",
			strings.Join(state.PrivateFiles, ", "), refusal.Reply.Message)
	}
	if state.Warning != nil {
		refusal.Reply.Message = *state.Warning + " " + refusal.Reply.Message
	}
	return refusal
}
