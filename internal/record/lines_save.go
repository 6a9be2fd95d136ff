package record

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/record/tree"
	"beryl/internal/rules/taskline"
)

func (s *sheet) saveTasks(ctx context.Context) error {
	below, err := s.takeAlong(ctx)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(slices.Concat(s.changes, below), BatchSize) {
		if err := Save(ctx, s.call, some...); err != nil {
			return err
		}
	}
	for _, change := range s.changes {
		switch {
		case change.isNew(), change.restores():
			s.Outcome.Created++
		case change.trashes():
			s.Outcome.Trashed++
		case change.IsStored:
			s.Updated++
		}
		if task := rowOf[db.Task](change.After); !change.isNew() && optional.Or("", task.Line) != optional.Or("", rowOf[db.Task](change.Before).Line) {
			err = cmp.Or(err, s.call.DB.SetLine(ctx, task.ID, task.Line))
		}
	}
	return err
}

// takeAlong has the subtasks that are no lines follow their parents to another project, into the trash and out of it.
func (s *sheet) takeAlong(ctx context.Context) (changes []*Change, err error) {
	leaders := map[uuid.UUID]*Change{}
	for _, change := range s.changes {
		if change.trashes() || change.restores() || change.changesProject() {
			leaders[change.After.ID()] = change
		}
	}
	if len(leaders) == 0 {
		return nil, nil
	}
	err = s.call.WithTrash(ctx, func() error {
		branch, err := tree.LockBranch(ctx, s.call, model.KindTask, slices.Collect(maps.Keys(leaders))...)
		if err != nil {
			return err
		}
		tasks, err := s.call.DB.GetTasks(ctx, branch.Below)
		for _, task := range tasks {
			leader := leaders[*task.ParentID]
			if leader == nil || task.Line != nil || slices.ContainsFunc(s.lines, func(l *line) bool { return l.id == task.ID }) {
				continue
			}
			was, is := rowOf[db.Task](leader.Before), rowOf[db.Task](leader.After)
			if optional.Or(time.Time{}, task.DeletedAt).Equal(optional.Or(time.Time{}, was.DeletedAt)) {
				after := task
				after.ProjectID, after.DeletedAt = is.ProjectID, is.DeletedAt
				leaders[task.ID] = &Change{Before: Tasks.Of(&task), After: Tasks.Of(&after), cause: followed}
				changes = append(changes, leaders[task.ID])
			}
		}
		return err
	})
	return changes, err
}

// saveNote stores the order of the note's tasks, and its text if that has changed. A note in the trash keeps its order for when it comes back.
func (s *sheet) saveNote(ctx context.Context, last []*db.Task) error {
	order := db.SetNoteTasksParams{NoteID: s.note.ID, TaskIDs: []uuid.UUID{}, Headings: []string{}, OwnTag: s.ownTag()}
	list := func(id uuid.UUID, heading string) {
		order.TaskIDs, order.Headings = append(order.TaskIDs, id), append(order.Headings, heading)
	}
	var edits []taskline.Edit
	for _, each := range s.lines {
		edit := taskline.Edit{TaskLine: each.TaskLine, Text: each.text}
		for _, task := range each.added {
			list(task.ID, each.Heading)
			edit.Above = append(edit.Above, *task.Line)
		}
		if each.text != "" {
			list(each.id, each.Heading)
		}
		if each.text != each.Box || edit.Above != nil {
			edits = append(edits, edit)
		}
	}
	var appended []string
	for _, task := range last {
		list(task.ID, "")
		appended = append(appended, *task.Line)
	}
	isSame := slices.Equal(order.TaskIDs, s.stored.TaskIDs) && slices.Equal(order.Headings, s.stored.Headings) && order.OwnTag == s.stored.OwnTag
	if s.note.DeletedAt == nil && !isSame {
		if err := s.call.DB.SetNoteTasks(ctx, order); err != nil {
			return err
		}
	}
	if len(edits)+len(appended) == 0 {
		return nil
	}
	after := s.note
	after.Body = taskline.Apply(s.note.Body, edits, appended)
	s.Rewritten++
	return Save(ctx, s.call, &Change{Before: Notes.Of(&s.note), After: Notes.Of(&after), cause: followed})
}
