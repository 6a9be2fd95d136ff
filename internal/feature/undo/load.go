package undo

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/record"
)

type key struct {
	kind model.Kind
	id   uuid.UUID
}

func keyOf(version target) key { return key{version.Kind, version.RecordID} }

// hasOwner is true of a run and a page. Each is loaded with its routine or its note, so it is loaded alone and never kept.
func (k key) hasOwner() bool { return k.kind == model.KindRun || k.kind == model.KindPublication }

// load locks the record of the first of some targets unless that has been done, and with it as many of the next ones as fit in memory.
func (u *undoer) load(ctx context.Context, targets []target) error {
	if _, isLoaded := u.records[keyOf(targets[0])]; isLoaded {
		return nil
	}
	batch, err := u.nextBatch(ctx, targets)
	if err != nil {
		return err
	}
	if len(u.records)+len(batch) > 2*record.BatchSize {
		clear(u.records)
	}
	byKind := map[model.Kind][]uuid.UUID{}
	for _, of := range batch {
		byKind[of.kind] = append(byKind[of.kind], of.id)
	}
	return u.call.WithTrash(ctx, func() error {
		var untrailed []*trail
		for _, kind := range slices.Sorted(maps.Keys(byKind)) {
			locked, err := record.Lock(ctx, u.call, kind, byKind[kind]...)
			if err != nil {
				return err
			}
			for _, id := range byKind[kind] {
				of := key{kind, id}
				if u.records[of] = locked[id]; locked[id] != nil && u.trails[of] == nil {
					u.trails[of] = newTrail(locked[id], slices.Min(u.versions[of]))
					untrailed = append(untrailed, u.trails[of])
				}
			}
		}
		return prefetch(ctx, u.call, untrailed)
	})
}

func (u *undoer) nextBatch(ctx context.Context, targets []target) ([]key, error) {
	if first := keyOf(targets[0]); first.hasOwner() {
		return []key{first}, nil
	}
	var ids []uuid.UUID
	keys := map[uuid.UUID]key{}
	for _, each := range targets[:min(len(targets), 2*record.BatchSize)] {
		of := keyOf(each)
		_, isLoaded := u.records[of]
		if _, isListed := keys[of.id]; !isLoaded && !isListed && !of.hasOwner() {
			keys[of.id], ids = of, append(ids, of.id)
		}
	}
	var batch []key
	err := u.call.WithTrash(ctx, func() (err error) {
		ids, err = record.FirstBatch(ctx, u.call, ids)
		for _, id := range ids {
			batch = append(batch, keys[id])
		}
		return err
	})
	return batch, err
}
