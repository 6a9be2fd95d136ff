package task

import (
	"context"
	"slices"
	"strings"
	"time"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/dates/phrase"
	"beryl/internal/rules/dates/quickadd"
)

// QuickAdd makes a task from a typed line.
func QuickAdd(ctx context.Context, call *op.Call, in model.TasksQuickAddInput) (model.Task, error) {
	reading, err := readLine(ctx, call, in)
	if err != nil {
		return model.Task{}, err
	}
	made, err := Create(ctx, call, reading.Task)
	made.Warning = reading.Unread
	return made, err
}

// PreviewQuickAdd returns what QuickAdd would make.
func PreviewQuickAdd(ctx context.Context, call *op.Call, in model.TasksQuickAddInput) (model.QuickAddReading, error) {
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return model.QuickAddReading{}, err
	}
	if in.ParentID != nil {
		if _, err := call.DB.GetTask(ctx, *in.ParentID); err != nil {
			return model.QuickAddReading{}, fault.IfMissing(err, "parent_id", model.KindTask)
		}
	}
	return readLine(ctx, call, in)
}

func readLine(ctx context.Context, call *op.Call, in model.TasksQuickAddInput) (reading model.QuickAddReading, err error) {
	now, line := call.Local(optional.Or(time.Now(), in.TypedAt)), quickadd.Line{Text: in.Line, Literal: in.Literal}
	if in.Day != nil {
		said, _ := phrase.Read(*in.Day, phrase.Dialect{HasDays: true}, now)
		if line.UsualDay = said.Day; said.Day == nil || said.Clock != nil || said.Repeat != nil {
			return reading, fault.Invalid("day", "cannot be %s. Send a day, such as today or 2027-03-01.", fault.Excerpt(*in.Day))
		}
	}
	reading = quickadd.Read(line, now)
	reading.Task.ProjectID, reading.Task.ParentID = in.ProjectID, in.ParentID
	if in.ProjectID == nil && in.ParentID == nil && reading.Task.Tags != nil && call.Caller.Reads(model.KindProject) {
		err = takeProject(ctx, call, &reading.Task)
	}
	return reading, err
}

// takeProject puts a task in the project that one of its tags names, if the caller may write there.
func takeProject(ctx context.Context, call *op.Call, task *model.TasksCreateInput) error {
	projects, err := call.DB.ListWritableProjects(ctx)
	for i, tag := range task.Tags {
		for _, project := range projects {
			if strings.EqualFold(tag, strings.ReplaceAll(project.Name, " ", "-")) {
				task.ProjectID, task.Tags = &project.ID, slices.Delete(task.Tags, i, i+1)
				return nil
			}
		}
	}
	return err
}
