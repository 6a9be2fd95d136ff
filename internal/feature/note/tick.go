package note

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/markdown"
)

// Tick sets one checkbox, which it finds by its text, so that other edits to the note do not stand in its way.
func Tick(ctx context.Context, call *op.Call, in model.NotesTickInput) (model.Note, error) {
	return answer(ctx, call, tick, in)
}

func tick(ctx context.Context, call *op.Call, in model.NotesTickInput) (written, error) {
	before, err := open(ctx, call, in.ID)
	if err != nil {
		return written{}, err
	}
	text := strings.TrimSpace(in.Text)
	alike := slices.DeleteFunc(markdown.Checkboxes(before.Body), func(box markdown.Checkbox) bool { return box.Text != text })
	among, nth := optional.Or(1, in.Among), optional.Or(1, in.Nth)
	if len(alike) != among || nth > among {
		return written{}, fault.New(model.ErrorCodeNoMatch,
			"text is that of %d checkboxes, not of %d. The note may have changed; read it again.", len(alike), max(among, nth)).At("text")
	}
	after, box := before, alike[nth-1]
	if box.Checked != in.Checked {
		_, size := utf8.DecodeRuneInString(before.Body[box.Mark:])
		after.Body = before.Body[:box.Mark] + map[bool]string{true: "x", false: " "}[in.Checked] + before.Body[box.Mark+size:]
	}
	return save(ctx, call, before, after)
}
