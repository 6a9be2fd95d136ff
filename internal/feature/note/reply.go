package note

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
	"beryl/internal/record/tree"
)

// written is a note that a call has stored, whose links are yet to be bound. before is nil for a new one.
type written struct {
	before *db.Note
	after  db.Note
	// showsBody is true if even a model needs the text, which it has not sent.
	showsBody bool
	notices   []string
}

// writer is a write to one note, without its reply.
type writer[In any] func(context.Context, *op.Call, In) (written, error)

func (w written) hasNewPath() bool {
	return w.before == nil || w.before.Title != w.after.Title || !tree.Same(w.before.ParentID, w.after.ParentID)
}

// answer makes a write, and returns the note as the caller sees it. A model gets what has changed in place of the body and the links.
func answer[In any](ctx context.Context, call *op.Call, write writer[In], in In) (model.Note, error) {
	done, err := write(ctx, call, in)
	if err != nil {
		return model.Note{}, err
	}
	changed := changedLines(call, done)
	relinked, err := record.Finish(ctx, call)
	if err == nil && relinked.Rewritten+record.Lines(call).Rewritten > 0 { // some of the links and lines may have been its own
		done.after, err = call.DB.GetNote(ctx, done.after.ID)
	}
	if err != nil {
		return model.Note{}, err
	}
	textOf(done.after).Show(call)
	note, links := done.after, db.GetNoteLinksRow{}
	if call.Caller.Brief && !done.showsBody {
		note.Body, note.Links = "", nil
	} else if links, err = call.DB.GetNoteLinks(ctx, note.ID); err != nil {
		return model.Note{}, err
	}
	presented, _, err := present(call, note, neighbours(links), model.NotesGetInput{})
	if call.Caller.Brief {
		presented.Changed = changed
	}
	if notices := slices.Concat(done.notices, noticesOf(call, relinked)); err == nil {
		presented.Notice, err = noticeWithTakenPaths(ctx, call, notices, done)
	}
	return presented, err
}

// changedLines returns the start of the diff of a body that the call has just written over.
func changedLines(call *op.Call, done written) *string {
	const longest = 500
	entries := call.Unsaved()
	if done.before == nil || !call.Caller.Brief || len(entries) == 0 || entries[len(entries)-1].RecordID != done.after.ID {
		return nil
	}
	diff := entries[len(entries)-1].Fields["body"].Unified()
	if len(diff) > longest {
		diff = strings.ToValidUTF8(diff[:longest], "") + optional.CutMark(len(diff)-longest)
	}
	return optional.UnlessZero(diff)
}

func noticesOf(call *op.Call, relinked record.Relinked) (sentences []string) {
	if lines := record.Lines(call); lines.Outcome.Created+lines.Outcome.Trashed+lines.Updated > 0 {
		sentences = append(sentences, fmt.Sprintf("Tasks that followed their checkboxes: %d made, %d changed, %d trashed.", lines.Outcome.Created, lines.Updated, lines.Outcome.Trashed))
	}
	if relinked.Rewritten > 0 {
		sentences = append(sentences, fmt.Sprintf("Notes whose links were rewritten: %d.", relinked.Rewritten))
	}
	if relinked.NotRewritten > 0 {
		sentences = append(sentences, fmt.Sprintf("Notes that cannot spell the new name in a link, and still lead here by the old one: %d.", relinked.NotRewritten))
	}
	return sentences
}

// noticeWithTakenPaths joins some sentences, and one for each note that has come to another's path.
func noticeWithTakenPaths(ctx context.Context, call *op.Call, sentences []string, notes ...written) (*string, error) {
	for _, note := range notes {
		if !note.hasNewPath() || !call.Caller.Reads(model.KindNote) {
			continue
		}
		path := pathOf(note.after.Folders, note.after.Title)
		namesakes, err := atPath(ctx, call, path)
		if err != nil {
			return nil, err
		}
		if others := slices.DeleteFunc(namesakes, func(id uuid.UUID) bool { return id == note.after.ID }); len(others) > 0 {
			sentences = append(sentences, fmt.Sprintf("Another note has the same path, %s, so a new link to that leads to the older of them. Its id is %s.", fault.Excerpt(path), others[0]))
		}
	}
	return optional.UnlessZero(strings.Join(sentences, " ")), nil
}
