package search

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// Fetch returns the text of any record that a search can find.
func Fetch(ctx context.Context, call *op.Call, in model.FetchInput) (model.Fetched, error) {
	source, err := call.DB.GetSource(ctx, in.ID, call.Caller.ReadableKinds())
	if err != nil {
		return model.Fetched{}, fault.IfMissing(err, "id", fault.AnyKind)
	}
	if source.Kind != model.KindRoutine { // whose text here is only its steps' titles
		call.Shows(source.Kind, source.ID, source.Version, source.Text)
	}
	return model.Fetched{ID: source.ID, Type: source.Kind, Title: source.Title, Text: source.Text, URL: call.URL(source.Kind, source.ID)}, nil
}
