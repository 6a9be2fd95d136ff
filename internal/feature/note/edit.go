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
	return answer(ctx, call, edit, in)
}

func edit(ctx context.Context, call *op.Call, in model.NotesEditInput) (written, error) {
	if len(in.Edits) == 0 {
		return written{}, fault.Invalid("edits", `is empty. Send at least one, such as {"op": "append", "text": "…"}.`)
	}
	before, err := open(ctx, call, in.ID)
	if err != nil {
		return written{}, err
	}
	if err := call.Overwrite(model.KindNote, in.ID, before.Version, in.IfVersion); err != nil {
		return written{}, err
	}
	editor, err := textOf(before).Edit(ctx, call, in.IfVersion)
	if err != nil {
		return written{}, err
	}
	checkSize := func(size int) error { return checkReadWhole(call, "text", size, in.Confirm) }
	var patcher noteedit.Editor
	for i, each := range in.Edits {
		if err := ctx.Err(); err != nil { // each edit of a long note takes a while
			return written{}, err
		}
		if each.Op == model.NoteEditOpSetProperty && each.Key != nil {
			if err := editor.CheckSeen(func(text string) string { return noteedit.Property(text, *each.Key) }); err != nil {
				return written{}, fault.InItem(err, "edits", i)
			}
		}
		apply := func(text string) (string, error) { return patcher.Apply(text, each, checkSize) }
		if err := editor.Apply(apply, each.Op == model.NoteEditOpReplaceSection); err != nil {
			return written{}, fault.InItem(err, "edits", i)
		}
	}
	after := before
	after.Body = editor.Result
	return save(ctx, call, before, after)
}
