package note

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/record/link"
	"beryl/internal/rules/moment"
	"beryl/internal/rules/noteedit"
)

// Create makes a note.
func Create(ctx context.Context, call *op.Call, in model.NotesCreateInput) (model.Note, error) {
	return answer(ctx, call, create, in)
}

func create(ctx context.Context, call *op.Call, in model.NotesCreateInput) (made written, err error) {
	body := optional.Or("", in.Body)
	if in.Template != nil {
		start, err := fromTemplate(ctx, call, *in.Template, in.Title, call.Local(call.Now))
		if made.showsBody = true; err == nil {
			body, err = noteedit.Join(start, body)
		}
		if err != nil {
			return made, err
		}
	}
	if in.Folder != nil && in.ParentID != nil {
		return made, fault.Invalid("folder", "and parent_id both name its place. Send one or the other.")
	} else if in.Folder != nil {
		if err := record.Rearrange(ctx, call, model.KindNote); err != nil {
			return made, err
		} else if in.ParentID, err = makeFolders(ctx, call, in.ProjectID, titlesIn(*in.Folder)); err != nil {
			return made, err
		}
	}
	made.after, err = record.Notes.Create(ctx, call, db.Note{Title: in.Title, Body: body, Tags: in.Tags, ParentID: in.ParentID, ProjectID: in.ProjectID})
	return made, err
}

// fromTemplate returns the text of the note that a link would lead to, filled in for a title and a time.
func fromTemplate(ctx context.Context, call *op.Call, name, title string, at time.Time) (string, error) {
	if err := call.AlsoNeeds(model.ScopeReadNotes, "This reads a template"); err != nil {
		return "", err
	}
	key := link.Key(name)
	named, err := link.Lookup(ctx, call, nil, key)
	if err != nil {
		return "", err
	}
	template, err := call.DB.GetNote(ctx, named[key])
	if errors.Is(err, pgx.ErrNoRows) {
		return "", fault.New(model.ErrorCodeNotFound, "template is the title or path of no note that you can see. Find it with search.").At("template")
	}
	return moment.Fill(template.Body, title, at), err
}
