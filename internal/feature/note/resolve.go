package note

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/record/link"
)

// Resolve says where a link leads that a note has, or is about to get.
func Resolve(ctx context.Context, call *op.Call, in model.NotesResolveInput) (model.Link, error) {
	found := model.Link{Target: in.Target}
	note, err := call.DB.GetNote(ctx, in.ID)
	if err != nil {
		return found, fault.IfMissing(err, "id", model.KindNote)
	}
	leadsTo, err := link.Resolve(ctx, call, &note, link.Key(in.Target))
	id, exists := leadsTo[link.Key(in.Target)]
	if !exists || err != nil {
		return found, err
	}
	target, err := call.DB.GetRecord(ctx, id, call.Caller.ReadableKinds())
	found.ID, found.Type, found.Title = &id, &target.Kind, &target.Title
	return found, err
}
