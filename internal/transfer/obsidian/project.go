package obsidian

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/feature/project"
	"beryl/internal/record/tree"
	"beryl/internal/transfer/importer"
	"beryl/internal/transfer/manifest"
)

// exportedProject is a project of the manifest.
type exportedProject struct {
	model.ExportedProject
	item *importer.Item
	// id is Beryl's. made is true if this import made it.
	id   uuid.UUID
	made bool
}

// openProjects finds or makes the manifest's projects, unless all goes into one.
func (im *vaultImport) openProjects(ctx context.Context) error {
	im.projects = map[uuid.UUID]*exportedProject{}
	if im.Project != nil {
		return nil
	}
	im.unlisted = im.projectForUnlisted()
	for _, each := range im.manifest.Projects {
		if err := im.openProject(ctx, each); err != nil {
			return err
		}
	}
	return nil
}

func (im *vaultImport) openProject(ctx context.Context, in model.ExportedProject) (err error) {
	p := &exportedProject{ExportedProject: in}
	p.item = exportedItem(model.KindProject, manifest.ProjectsFile, in.Name, importer.Stamp{ID: in.ID, Version: in.Version, Digest: in.Digest}, manifest.DigestOf(in))
	if err := im.Recall(ctx, p.item); err != nil {
		return err
	}
	origin := im.OriginOf(p.item)
	if p.made = origin == nil || origin.Trashed; p.made {
		p.id, err = im.NewProject(ctx, in.Name, in.Description)
	} else {
		p.id = origin.RecordID
	}
	if err == nil {
		im.projects[in.ID] = p
	}
	return err
}

// projectForUnlisted keeps a project's file that has been renamed in the export from the rest of the workspace.
func (im *vaultImport) projectForUnlisted() *uuid.UUID {
	entries := im.manifest.Entries
	isOutside := func(each model.ExportedEntry) bool { return !tree.Same(each.ProjectID, entries[0].ProjectID) }
	if len(entries) > 0 && !slices.ContainsFunc(entries, isOutside) {
		return entries[0].ProjectID
	}
	for _, each := range entries {
		if _, err := fs.Stat(im.vault, strings.TrimSuffix(each.Path, "/")); err != nil && each.ProjectID != nil {
			return &uuid.Nil // which no export has, so a private one stands in
		}
	}
	return nil
}

// projectAtTop returns the project of a new record that has no parent.
func (im *vaultImport) projectAtTop(ctx context.Context, e *entry) (*uuid.UUID, error) {
	if e.exported != nil {
		return im.projectFor(ctx, e.exported.ProjectID)
	}
	project, err := im.projectFor(ctx, im.unlisted)
	if err == nil && im.unlisted != nil {
		im.Remark(model.RemarkTypeKept, e.Label, "The export does not list it, and it may be a project's, so it goes into %q.", im.projects[*im.unlisted].Name)
	}
	return project, err
}

// projectFor returns the project of a new record that had one in the export. If the export left that
// project out, a private one stands in, so that the record's audience does not grow.
func (im *vaultImport) projectFor(ctx context.Context, exported *uuid.UUID) (*uuid.UUID, error) {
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
func (im *vaultImport) finishProjects(ctx context.Context) error {
	for _, p := range im.projects {
		write := func(over *importer.Origin) (uuid.UUID, int, error) {
			version, err := project.Import(ctx, im.Call, *importer.Over(over), p.ExportedProject)
			return p.id, version, err
		}
		var err error
		if p.made {
			var version int
			_, version, err = write(&importer.Origin{RecordID: p.id, Latest: 1})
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
