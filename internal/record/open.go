package record

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// Open locks a record that the caller is about to edit.
func (k *Kind[R]) Open(ctx context.Context, call *op.Call, id uuid.UUID) (opened R, err error) {
	rows, err := k.lock(call.DB, ctx, []uuid.UUID{id})
	if err != nil {
		return opened, err
	} else if len(rows) == 0 {
		return opened, fault.NotFound(map[bool]string{false: "id", true: "project_id"}[k.Name == model.KindProject], k.Name)
	}
	return rows[0], k.Of(&rows[0]).Authorize(ctx, call)
}

// OpenToRearrange is Open for a call that may also rename, move or delete the record.
func (k *Kind[R]) OpenToRearrange(ctx context.Context, call *op.Call, id uuid.UUID) (opened R, err error) {
	if err := Rearrange(ctx, call, k.Name); err != nil {
		return opened, err
	}
	return k.Open(ctx, call, id)
}

var treeLocks = map[model.Kind]op.Lock{model.KindNote: op.LockNoteTree, model.KindFile: op.LockNoteTree, model.KindTask: op.LockTaskTree}

// Rearrange takes the locks of the trees that some kinds are in. It comes before the call opens any record.
func Rearrange(ctx context.Context, call *op.Call, kinds ...model.Kind) (err error) {
	var locks []op.Lock
	for _, kind := range kinds {
		if lock, nests := treeLocks[kind]; nests {
			locks = append(locks, lock)
		}
	}
	slices.Sort(locks)
	for _, lock := range locks {
		err = cmp.Or(err, call.Lock(ctx, lock))
	}
	return err
}

func (k *Kind[R]) lockAll(ctx context.Context, call *op.Call, ids []uuid.UUID) (map[uuid.UUID]Record, error) {
	rows, err := k.lock(call.DB, ctx, ids)
	records := make(map[uuid.UUID]Record, len(rows))
	for i := range rows {
		record := k.Of(&rows[i])
		records[record.ID()] = record
	}
	return records, err
}

type locker interface {
	lockAll(context.Context, *op.Call, []uuid.UUID) (map[uuid.UUID]Record, error)
}

var kinds = map[model.Kind]locker{
	Notes.Name: Notes, Tasks.Name: Tasks, Files.Name: Files, Routines.Name: Routines, Runs.Name: Runs, Projects.Name: Projects, Pages.Name: Pages,
}

// Lock returns, by their ids, those of some records that the caller sees. Whether they may be changed is for Authorize to say.
func Lock(ctx context.Context, call *op.Call, kind model.Kind, ids ...uuid.UUID) (map[uuid.UUID]Record, error) {
	if kinds[kind] == nil {
		return nil, fmt.Errorf("a %s is no record", kind)
	}
	return kinds[kind].lockAll(ctx, call, ids)
}

// BatchSize is the most records that are held in memory together, unless their texts make that fewer.
const BatchSize = 400

// FirstBatch returns as many of some records, from the first, as can be held in memory together.
func FirstBatch(ctx context.Context, call *op.Call, ids []uuid.UUID) ([]uuid.UUID, error) {
	const mostBytes = 4 << 20
	if ids = ids[:min(len(ids), BatchSize)]; len(ids) <= 1 {
		return ids, nil
	}
	rows, err := call.DB.ListTextSizes(ctx, ids)
	sizes, total := make(map[uuid.UUID]int, len(rows)), 0
	for _, row := range rows {
		sizes[row.ID] = row.Size
	}
	for i, id := range ids {
		if total += sizes[id]; total > mostBytes && i > 0 {
			return ids[:i], err
		}
	}
	return ids, err
}

// inBatches locks some records a batch at a time, and hands them over in order.
func inBatches(ctx context.Context, call *op.Call, kind model.Kind, ids []uuid.UUID, use func([]Record) error) error {
	for len(ids) > 0 {
		batch, err := FirstBatch(ctx, call, ids)
		if err != nil {
			return err
		}
		locked, err := Lock(ctx, call, kind, batch...)
		if err != nil {
			return err
		}
		var records []Record
		for _, id := range batch {
			if locked[id] != nil {
				records = append(records, locked[id])
			}
		}
		if err := use(records); err != nil {
			return err
		}
		ids = ids[len(batch):]
	}
	return nil
}
