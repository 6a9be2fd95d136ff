package obsidian

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/fault"
	"beryl/internal/intake"
	"beryl/internal/manifest"
	"beryl/internal/project"
	"beryl/internal/routine"
)

// exportedProject is a project of the manifest.
type exportedProject struct {
	model.ExportedProject
	item *intake.Item
	// id is Beryl's. made is true if this import made it.
	id   uuid.UUID
	made bool
}

func exportedItem(kind model.Kind, file, title string, stamp intake.Stamp, digest []byte) *intake.Item {
	return &intake.Item{Kind: kind, Path: file + "#" + stamp.ID.String(), Label: file + ": " + fault.Shorten(title), Digest: digest, Exported: &stamp}
}

// openProjects finds or makes the manifest's projects, unless all goes into one.
func (im *importer) openProjects(ctx context.Context) error {
	im.projects = map[uuid.UUID]*exportedProject{}
	if im.Project != nil {
		return nil
	}
	for _, each := range im.manifest.Projects {
		if err := im.openProject(ctx, each); err != nil {
			return err
		}
	}
	return nil
}

func (im *importer) openProject(ctx context.Context, in model.ExportedProject) (err error) {
	p := &exportedProject{ExportedProject: in}
	p.item = exportedItem(model.KindProject, manifest.ProjectsFile, in.Name, intake.Stamp{ID: in.ID, Version: in.Version, Digest: in.Digest}, manifest.DigestOf(in))
	if err := im.Recall(ctx, p.item); err != nil {
		return err
	}
	origin := im.OriginOf(p.item)
	if p.made = origin == nil || origin.Trashed; p.made {
		p.id, err = im.NewProject(ctx, in.Name, in.Description)
	} else {
		p.id = origin.RecordID
	}
	im.projects[in.ID] = p
	return err
}

// projectFor returns the project of a new record that had one in the export. If the export left that
// project out, a private one stands in, so that the record's audience does not grow.
func (im *importer) projectFor(ctx context.Context, exported *uuid.UUID) (*uuid.UUID, error) {
	if exported == nil || im.Project != nil {
		return im.Project, nil
	}
	if im.projects[*exported] == nil {
		if err := im.openProject(ctx, model.ExportedProject{ID: *exported, Name: "Imported project"}); err != nil {
			return nil, err
		}
	}
	p := im.projects[*exported]
	return &p.id, im.Call.Authorize(ctx, &p.id)
}

// finishProjects comes last, since an archived project takes no records.
func (im *importer) finishProjects(ctx context.Context) error {
	for _, p := range im.projects {
		write := func(over *intake.Origin) (uuid.UUID, int, error) {
			version, err := project.Import(ctx, im.Call, *intake.Over(over), p.ExportedProject)
			return p.id, version, err
		}
		var err error
		if p.made {
			var version int
			_, version, err = write(&intake.Origin{RecordID: p.id, Latest: 1})
			im.Created(p.item, p.id, version)
		} else if p.Status != nil { // not a stand-in
			_, err = im.Sync(ctx, p.item, write)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// takeExportedTasks takes each task after its parent, and after the one that it follows.
func (im *importer) takeExportedTasks(ctx context.Context) error {
	tasks := im.manifest.Tasks
	items, waiting := make([]*intake.Item, len(tasks)), map[uuid.UUID]int{}
	for i, each := range tasks {
		items[i] = exportedItem(model.KindTask, manifest.TasksFile, each.Title, intake.Stamp{ID: each.ID, Version: each.Version, Digest: each.Digest}, manifest.DigestOf(each))
		waiting[each.ID] = i
	}
	if err := im.Recall(ctx, items...); err != nil {
		return err
	}
	var take func(id *uuid.UUID) error
	take = func(id *uuid.UUID) error {
		i, waits := waiting[*cmp.Or(id, &uuid.Nil)]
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

func (im *importer) takeExportedTask(ctx context.Context, item *intake.Item, in model.ExportedTask) (err error) {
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

func (im *importer) idOf(exported *uuid.UUID) *uuid.UUID {
	return edit.UnlessZero(im.ids[*cmp.Or(exported, &uuid.Max)])
}

func (im *importer) takeRoutines(ctx context.Context) error {
	for _, in := range im.manifest.Routines {
		item := exportedItem(model.KindRoutine, manifest.RoutinesFile, in.Title, intake.Stamp{ID: in.ID, Version: in.Version, Digest: in.Digest}, manifest.DigestOf(in))
		if err := im.Recall(ctx, item); err != nil {
			return err
		}
		_, err := im.Sync(ctx, item, func(over *intake.Origin) (id uuid.UUID, version int, err error) {
			if in.ProjectID, err = im.projectFor(ctx, in.ProjectID); err != nil {
				return id, 0, err
			}
			stored, err := routine.Import(ctx, im.Call, intake.Over(over), in)
			return stored.ID, stored.Version, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
