package tagging

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/noteedit"
	"beryl/internal/rules/tag"
)

// Rename changes a tag in all the records that the caller may change, and says which keep it.
func Rename(ctx context.Context, call *op.Call, in model.TagsRenameInput) (done model.Retagging, err error) {
	from, to := strings.Trim(in.From, "#/ "), strings.Trim(optional.Or("", in.To), "#/ ")
	switch {
	case from == "":
		return done, fault.Invalid("from", "is no tag's name.")
	case (in.To == nil) != optional.Or(false, in.Remove):
		return done, fault.Invalid("to", "or remove: true is required, and not both.")
	case in.To != nil && !markdown.IsTag(to):
		return done, fault.Invalid("to", "cannot be written as a #tag. Use letters, digits, -, _ and /, and not digits alone.")
	}
	var notices []string
	for _, family := range []struct {
		kind    model.Kind
		changed *int
	}{{model.KindNote, &done.NotesChanged}, {model.KindTask, &done.TasksChanged}} {
		if scope := op.WriteScope(family.kind); !call.Caller.Holds(scope) {
			notices = append(notices, fmt.Sprintf("This token lacks %s, so any %ss keep the tag.", scope, family.kind))
			continue
		}
		ids, err := tagged(ctx, call, family.kind, from)
		if err != nil {
			return done, err
		}
		var refused []*record.Change
		if *family.changed, refused, err = record.EditEach(ctx, call, family.kind, ids, retagger(tag.Renamer(from, to))); err != nil {
			return done, err
		} else if len(refused) > 0 {
			notices = append(notices, fmt.Sprintf("%d of the %ss keep it. The first is %s: %s", len(refused), family.kind, refused[0].Before.ID(), refused[0].Refusal))
		}
	}
	if !call.HasChanged() && notices == nil {
		notices = []string{"Nothing has changed. tags_list has the tags that there are."}
	}
	done.Notice = optional.UnlessZero(strings.Join(notices, " "))
	return done, nil
}

// tagged does not ask the search index, which needs one snapshot where a write has many.
func tagged(ctx context.Context, call *op.Call, kind model.Kind, name string) (ids []uuid.UUID, err error) {
	records, err := call.DB.ListTagged(ctx, kind)
	remove := tag.Renamer(name, "")
	for _, each := range records {
		if slices.ContainsFunc(each.Tags, func(own string) bool { return remove(own) == "" }) {
			ids = append(ids, each.ID)
		}
	}
	return ids, err
}

var errUnspelt = fault.Obstacle("Its text cannot spell the new name where it has the old one.")

func retagger(rename func(string) string) func(record.Record) error {
	return func(draft record.Record) error {
		own := draft.Fields()["tags"].(*[]string)
		*own = slices.Clone(*own)
		for i, name := range *own {
			(*own)[i] = rename(name)
		}
		for _, text := range textsOf(draft) {
			var isSpelt bool
			if *text, isSpelt = noteedit.Retag(*text, rename); !isSpelt {
				return errUnspelt
			}
		}
		return nil
	}
}

// textsOf points at the fields in which a #tag counts.
func textsOf(draft record.Record) []*string {
	if task, isTask := draft.Row().(*db.Task); isTask {
		return []*string{&task.Title, &task.Notes}
	}
	return []*string{&draft.Row().(*db.Note).Body}
}
