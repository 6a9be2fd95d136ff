// Package export writes what a caller can read as a vault that Obsidian opens.
package export

import (
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"io"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/feature/project"
	"beryl/internal/feature/routine"
	"beryl/internal/feature/settings"
	"beryl/internal/feature/task"
	"beryl/internal/op"
	"beryl/internal/transfer/manifest"
)

// Request is an export and where it goes.
type Request struct {
	model.ExportInput
	To Target
}

// Summary says what was written.
type Summary struct {
	model.Tally
	// Remarks name the files that could not take their titles, and the notes whose links could not follow.
	Remarks []string
}

type exporter struct {
	Request
	call       *op.Call
	summary    Summary
	anyRenamed bool
}

// Export sees one snapshot.
func Export(ctx context.Context, call *op.Call, in Request) (Summary, error) {
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return Summary{}, err
	}
	ex := &exporter{Request: in, call: call}
	if err := in.To.Folder(manifest.Folder); err != nil {
		return Summary{}, err
	}
	for _, family := range []struct {
		kind  model.Kind
		write func(context.Context) error
	}{{model.KindNote, ex.writeVault}, {model.KindTask, ex.writeTasks}, {model.KindRoutine, ex.writeRoutines}, {model.KindProject, ex.writeProjects}} {
		if !call.Caller.Reads(family.kind) {
			continue
		} else if err := family.write(ctx); err != nil {
			return Summary{}, err
		}
	}
	checkboxes, err := settings.Checkboxes(ctx, call)
	if err != nil {
		return Summary{}, err
	}
	header := model.ExportHeader{Format: manifest.Format, Checkboxes: &checkboxes, ExportedAt: new(call.Local(time.Now()).Truncate(time.Second))}
	return ex.summary, in.To.File(manifest.HeaderFile, time.Now(), func(to io.Writer) error { return json.NewEncoder(to).Encode(header) })
}

func digestOf(record any) *string { return new(hex.EncodeToString(manifest.DigestOf(record))) }

func (ex *exporter) writeTasks(ctx context.Context) error {
	const atOnce = 100 // each may have long notes
	return ex.writeList(manifest.TasksFile, func(list *manifest.List) error {
		written := map[uuid.UUID]bool{}
		for after := uuid.Nil; ; {
			tasks, err := ex.call.DB.ListAllTasks(ctx, after, ex.ProjectID, atOnce)
			if err != nil {
				return err
			}
			all, err := task.Export(ctx, ex.call, tasks)
			for _, each := range all {
				if each.PreviousID != nil && !written[*each.PreviousID] { // it may be hidden
					each.PreviousID = nil
				}
				each.Digest, after, written[each.ID] = digestOf(each), each.ID, true
				ex.call.MayShow(model.KindTask, each.ID, *each.Version)
				list.Add(each)
			}
			if ex.summary.Tasks += len(tasks); err != nil || len(tasks) < atOnce {
				return err
			}
		}
	})
}

func (ex *exporter) writeRoutines(ctx context.Context) error {
	return ex.writeList(manifest.RoutinesFile, func(list *manifest.List) error {
		routines, err := ex.call.DB.ListAllRoutines(ctx, ex.ProjectID)
		for _, each := range routines {
			ex.call.MayShow(model.KindRoutine, each.ID, each.Version)
			exported := routine.Export(ex.call, each)
			exported.Digest = digestOf(exported)
			list.Add(exported)
		}
		ex.summary.Routines = len(routines)
		return err
	})
}

func (ex *exporter) writeProjects(ctx context.Context) error {
	return ex.writeList(manifest.ProjectsFile, func(list *manifest.List) error {
		projects, err := ex.call.DB.ListAllProjects(ctx, ex.ProjectID)
		for _, each := range projects {
			ex.call.MayShow(model.KindProject, each.ID, each.Version)
			exported := project.Export(ex.call, each)
			exported.Digest = digestOf(exported)
			list.Add(exported)
		}
		ex.summary.Projects = len(projects)
		return err
	})
}

func (ex *exporter) writeList(name string, fill func(*manifest.List) error) error {
	return ex.To.File(name, time.Now(), func(to io.Writer) error {
		list := manifest.NewList(to)
		return cmp.Or(fill(list), list.Close())
	})
}
