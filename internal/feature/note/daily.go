package note

import (
	"cmp"
	"context"
	"strings"
	"time"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/noteedit"
)

// Daily returns a day's note, which it makes if need be, and adds to it.
func Daily(ctx context.Context, call *op.Call, in model.NotesDailyInput) (model.Note, error) {
	return answer(ctx, call, daily, in)
}

func daily(ctx context.Context, call *op.Call, in model.NotesDailyInput) (done written, err error) {
	if in.Heading != nil && in.Append == nil {
		return done, fault.Invalid("heading", "goes with append. Send that too, or leave it out.")
	}
	at := call.Local(call.Now)
	if in.Date != nil {
		day := dates.Day(*in.Date)
		at = time.Date(day.Year(), day.Month(), day.Day(), at.Hour(), at.Minute(), 0, 0, at.Location())
	}
	place, err := dailyPlaceOf(ctx, call, at)
	if err != nil {
		return done, err
	}
	place.project = cmp.Or(in.ProjectID, place.project)
	if err := cmp.Or(call.Authorize(ctx, place.project), call.Lock(ctx, op.LockDailyNotes)); err != nil {
		return done, err
	}
	found, err := place.find(ctx, call)
	if err != nil {
		return done, err
	} else if len(found) == 0 || !tree.Same(found[0].ProjectID, place.project) { // others can write there, and must not catch what is meant for the journal
		return place.create(ctx, call, at, in)
	}
	before, err := open(ctx, call, found[0].ID)
	if err != nil || in.Append == nil {
		return written{before: &before, after: before, showsBody: true}, err
	}
	editor, err := textOf(before).Edit(ctx, call, nil)
	if err == nil {
		err = editor.Apply(func(text string) (string, error) { return appendToDaily(text, in) }, false)
	}
	if err != nil {
		return done, err
	}
	after := before
	after.Body = editor.Result
	return save(ctx, call, before, after)
}

// appendToDaily adds the heading too if the note lacks it, since each day's note starts afresh.
func appendToDaily(text string, in model.NotesDailyInput) (string, error) {
	lines := model.NoteEdit{Op: model.NoteEditOpAppend, Text: *in.Append, Heading: in.Heading}
	added, err := new(noteedit.Editor).Apply(text, lines, nil)
	if fault.Is(err, model.ErrorCodeNoMatch) {
		lines.Text, lines.Heading = "## "+strings.TrimLeft(*in.Heading, "# ")+"\n"+lines.Text, nil
		return new(noteedit.Editor).Apply(text, lines, nil)
	}
	return added, err
}
