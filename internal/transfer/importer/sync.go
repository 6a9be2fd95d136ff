package importer

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"beryl/gen/document"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/feature/project"
	"beryl/internal/feature/task"
	"beryl/internal/op"
	"beryl/internal/op/argument"
	"beryl/internal/record/tree"
)

// Writer creates a record, or overwrites the one that an origin names. That must still be at its Latest version.
type Writer func(over *Origin) (id uuid.UUID, version int, err error)

// Sync has write store an item that has been recalled, if that is new or changed and its record has
// not been edited. It returns the record's id, or nil if it is in the trash or was refused.
func (im *Import) Sync(ctx context.Context, item *Item, write Writer) (live *uuid.UUID, err error) {
	origin := im.OriginOf(item)
	if origin != nil && !origin.Trashed {
		live = &origin.RecordID
	}
	switch {
	case origin != nil && !im.HasNews(item, origin):
		return live, nil
	case origin != nil && origin.Edited:
		return live, im.Refused(item.Label, ErrEdited)
	}
	id, version, err := write(origin)
	if err != nil {
		return live, im.Refused(item.Label, err)
	}
	if origin == nil {
		im.Created(item, id, version)
	} else {
		im.Updated(item, id, version)
	}
	if len(im.origins.Keys) >= 200 {
		err = im.Store(ctx)
	}
	return &id, err
}

// Over is an origin as the features take it.
func Over(origin *Origin) *op.Held {
	if origin == nil {
		return nil
	}
	return &op.Held{ID: origin.RecordID, Version: origin.Latest}
}

// Task is Sync for a task. doubts are the parts of it that were not understood, for its notes and the report.
func (im *Import) Task(ctx context.Context, item *Item, in model.ExportedTask, doubts []string) (*uuid.UUID, error) {
	if title := []rune(in.Title); len(title) > limit.Title.Max {
		in.Title, doubts = string(title[:limit.Title.Max-1])+"…", append(doubts, "Its whole title: "+in.Title)
	}
	in.Tags = slices.DeleteFunc(in.Tags, func(tag string) bool {
		isLong := utf8.RuneCountInString(tag) > limit.Tag.Max
		if isLong {
			doubts = append(doubts, "Too long for a tag: "+tag)
		}
		return isLong
	})
	if doubts != nil {
		in.Notes = new(Paragraphs(append([]string{optional.Or("", in.Notes)}, doubts...)...))
	}
	return im.Sync(ctx, item, func(over *Origin) (uuid.UUID, int, error) {
		checked, err := argument.Checked[model.ExportedTask](document.ExportedTask, in)
		if err == nil && over == nil {
			err = im.keepInProject(ctx, &checked)
		}
		if err != nil {
			return uuid.Nil, 0, err
		}
		stored, err := task.Import(ctx, im.Call, Over(over), checked)
		if err == nil && doubts != nil {
			im.Remark(model.RemarkTypeKept, item.Label, "%s has this in its notes: %.300s", fault.Excerpt(in.Title), strings.Join(doubts, " · "))
		}
		return stored.ID, stored.Version, err
	})
}

// IsElsewhere reports whether the import is into a project, and a record's project, or its lack of one, is not that.
func (im *Import) IsElsewhere(project *uuid.UUID) bool {
	return im.Project != nil && !tree.Same(project, im.Project)
}

// keepInProject puts a new task in the import's project, if it has one, even if its note or its parent has left that.
func (im *Import) keepInProject(ctx context.Context, in *model.ExportedTask) error {
	if im.Project == nil {
		return nil
	}
	if in.ProjectID = im.Project; in.ParentID == nil {
		return nil
	}
	parent, err := im.Call.DB.GetRecord(ctx, *in.ParentID, []string{string(model.KindTask)})
	if err == nil && im.IsElsewhere(parent.ProjectID) {
		in.ParentID = nil
	}
	return fault.IfMissing(err, "parent_id", model.KindTask)
}

// Paragraphs joins the texts that are not blank.
func Paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }), "\n\n")
}

// NewProject makes a private project. A refusal ends the import, since its records must not go where others see them.
func (im *Import) NewProject(ctx context.Context, name string, description *string) (uuid.UUID, error) {
	if err := im.Call.AlsoNeeds(model.ScopeWriteProjects, "This makes a project"); err != nil {
		return uuid.Nil, err
	}
	made, err := project.Create(ctx, im.Call, model.CreateProjectInput{Name: name, Description: description})
	return made.ProjectID, err
}
