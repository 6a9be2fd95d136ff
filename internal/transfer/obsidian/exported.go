package obsidian

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/feature/routine"
	"beryl/internal/transfer/importer"
	"beryl/internal/transfer/manifest"
)

func exportedItem(kind model.Kind, file, title string, stamp importer.Stamp, digest []byte) *importer.Item {
	return &importer.Item{Kind: kind, Path: file + "#" + stamp.ID.String(), Label: file + ": " + fault.Shorten(title), Digest: digest, Exported: &stamp}
}

// takeExportedTasks takes each task after its parent, and after the one that it follows.
func (im *vaultImport) takeExportedTasks(ctx context.Context) error {
	tasks := im.manifest.Tasks
	items, waiting := make([]*importer.Item, len(tasks)), map[uuid.UUID]int{}
	for i, each := range tasks {
		items[i] = exportedItem(model.KindTask, manifest.TasksFile, each.Title, importer.Stamp{ID: each.ID, Version: each.Version, Digest: each.Digest}, manifest.DigestOf(each))
		waiting[each.ID] = i
	}
	if err := im.Recall(ctx, items...); err != nil {
		return err
	}
	var take func(id *uuid.UUID) error
	take = func(id *uuid.UUID) error {
		i, waits := waiting[optional.Or(uuid.Nil, id)]
		if id == nil || !waits {
			return nil
		}
		delete(waiting, *id)
		if err := take(tasks[i].ParentID); err != nil {
			return err
		}
		if err := take(tasks[i].PreviousID); err != nil {
			return err
		}
		return im.Refused(items[i].Label, im.takeExportedTask(ctx, items[i], tasks[i]))
	}
	for _, each := range tasks {
		if err := take(&each.ID); err != nil {
			return err
		}
	}
	return nil
}

func (im *vaultImport) takeExportedTask(ctx context.Context, item *importer.Item, in model.ExportedTask) (err error) {
	if im.OriginOf(item) == nil {
		if in.ProjectID, err = im.projectFor(ctx, in.ProjectID); err != nil {
			return err
		}
	}
	in.ParentID, in.PageID, in.PreviousID = im.idOf(in.ParentID), im.idOf(in.PageID), im.idOf(in.PreviousID)
	id, err := im.Task(ctx, item, in, nil)
	if id != nil {
		im.ids[in.ID] = *id
	}
	return err
}

func (im *vaultImport) idOf(exported *uuid.UUID) *uuid.UUID {
	if exported == nil {
		return nil
	}
	return optional.UnlessZero(im.ids[*exported])
}

func (im *vaultImport) takeRoutines(ctx context.Context) error {
	for _, in := range im.manifest.Routines {
		item := exportedItem(model.KindRoutine, manifest.RoutinesFile, in.Title, importer.Stamp{ID: in.ID, Version: in.Version, Digest: in.Digest}, manifest.DigestOf(in))
		if err := im.Recall(ctx, item); err != nil {
			return err
		}
		_, err := im.Sync(ctx, item, func(over *importer.Origin) (id uuid.UUID, version int, err error) {
			if in.ProjectID, err = im.projectFor(ctx, in.ProjectID); err != nil {
				return id, 0, err
			}
			stored, err := routine.Import(ctx, im.Call, importer.Over(over), in)
			return stored.ID, stored.Version, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
