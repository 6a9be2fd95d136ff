package undo

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/feature/file"
	"beryl/internal/feature/note"
	"beryl/internal/feature/project"
	"beryl/internal/feature/publish"
	"beryl/internal/feature/routine"
	"beryl/internal/feature/task"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// record is a locked record that the caller may change. Its methods refuse what the feature's rules forbid.
type record interface {
	// Fields point into a draft, which Save stores.
	Fields() history.Fields
	Save(context.Context, *op.Call) error
	// Discard takes back the record's creation, or its return from the trash.
	Discard(context.Context, *op.Call) error
}

// A record may also be any of these.
type (
	restorer interface {
		Restore(context.Context, *op.Call) error
	}
	// restoreExposer says whether coming back from the trash would make it public.
	restoreExposer interface {
		RestoreExposes(context.Context, *op.Call) (bool, error)
	}
	// exposer names the fields in which its draft shows more than it did at the undo's start.
	exposer interface {
		Exposing(start history.State) ([]string, error)
	}
	// delicate says whether any later change keeps it from being discarded, and not only somebody else's.
	delicate interface{ KeptIfChanged() bool }
	// grouped names fields that go back all together or not at all.
	grouped interface{ Together() []string }
)

// opened is a record with what all kinds have in common.
type opened struct {
	record
	db.Record
}

func open(ctx context.Context, call *op.Call, of key) (found opened, err error) {
	err = call.WithTrash(ctx, func() (err error) {
		if found.record, err = lock(ctx, call, of.kind, of.id); err == nil {
			found.Record, err = call.DB.GetRecord(ctx, of.id, []string{string(of.kind)})
		}
		return err
	})
	return found, err
}

func lock(ctx context.Context, call *op.Call, kind model.Kind, id uuid.UUID) (record, error) {
	switch kind {
	case model.KindNote:
		return note.Open(ctx, call, id)
	case model.KindTask:
		return task.Open(ctx, call, id)
	case model.KindRoutine:
		return routine.Open(ctx, call, id)
	case model.KindRun:
		return routine.OpenRun(ctx, call, id)
	case model.KindProject:
		return project.Open(ctx, call, id)
	case model.KindFile:
		return file.Open(ctx, call, id)
	case model.KindPublication:
		return publish.Open(ctx, call, id)
	default:
		return nil, fmt.Errorf("the history of a %s is not for callers to see", kind)
	}
}
