package note

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/rules/noteedit"
)

// Edit applies edits to a note's body in order. The row's lock makes concurrent edits build on each other.
func Edit(ctx context.Context, call *op.Call, in model.NotesEditInput) (model.Note, error) {
	if len(in.Edits) == 0 {
		return model.Note{}, fault.Invalid("edits", `is empty. Send at least one, such as {"op": "append", "text": "…"}.`)
	}
	before, err := open(ctx, call, in.ID)
	if err != nil {
		return model.Note{}, err
	}
	if err := call.Overwrite(model.KindNote, in.ID, before.Version, in.IfVersion); err != nil {
		return model.Note{}, err
	}
	editor, err := textOf(before).Edit(ctx, call, in.IfVersion)
	if err != nil {
		return model.Note{}, err
	}
	checkSize := func(size int) error { return checkReadWhole(call, "text", size, in.Confirm) }
	for i, edit := range in.Edits {
		if err := ctx.Err(); err != nil { // each edit of a long note takes a while
			return model.Note{}, err
		}
		if edit.Op == model.NoteEditOpSetProperty && edit.Key != nil {
			if err := editor.CheckSeen(func(text string) string { return noteedit.Property(text, *edit.Key) }); err != nil {
				return model.Note{}, fault.InItem(err, "edits", i)
			}
		}
		apply := func(text string) (string, error) { return noteedit.Apply(text, edit, checkSize) }
		if err := editor.Apply(apply, edit.Op == model.NoteEditOpReplaceSection); err != nil {
			return model.Note{}, fault.InItem(err, "edits", i)
		}
	}
	after := before
	after.Body = editor.Result
	return save(ctx, call, before, after)
}
