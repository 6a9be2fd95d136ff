// Package project is what happens to projects.
package project

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/search"
)

// contents are the fields that a read-only project keeps as they are.
func contents(project *db.Project) history.Fields {
	return history.Fields{
		"name": &project.Name, "description": (*history.Text)(&project.Description), "location": &project.Location,
		"region": &project.Region, "country_code": &project.CountryCode, "region_code": &project.RegionCode,
	}
}

func fields(project *db.Project) history.Fields {
	all := contents(project)
	all["status"], all["enabled"] = &project.Status, &project.Enabled
	all["visibility"], all["public_slug"] = &project.Visibility, &project.PublicSlug
	return all
}

// lock loads a project that its owner is about to change.
func lock(ctx context.Context, call *op.Call, id uuid.UUID) (db.Project, error) {
	project, err := call.DB.LockProject(ctx, id)
	if err != nil {
		return project, fault.IfMissing(err, "project_id", model.KindProject)
	}
	return project, call.CheckRole(ctx, &id, model.RoleOwner)
}

// save checks a change to a project and stores it, if there is one.
func save(ctx context.Context, call *op.Call, before, after db.Project) (err error) {
	// A call that opens or closes the project may edit it in the same breath.
	if !history.Same(contents(&before), contents(&after)) && op.CheckWritable(before.Status, before.Enabled) != nil {
		if err := op.CheckWritable(after.Status, after.Enabled); err != nil {
			return err
		}
	}
	if after.PublicSlug, err = publicSlug(ctx, call, before, after); err != nil || history.Same(fields(&before), fields(&after)) {
		return err
	}
	after, err = call.DB.UpdateProject(ctx, db.UpdateProjectParams{
		ID: after.ID, Name: after.Name, Description: after.Description, Status: after.Status, Enabled: after.Enabled,
		Location: after.Location, Region: after.Region, CountryCode: after.CountryCode, RegionCode: after.RegionCode,
		Visibility: after.Visibility, PublicSlug: after.PublicSlug,
	})
	if err != nil {
		return err
	}
	return record(ctx, call, fields(&before), after)
}

// record puts a stored change in the history and the search index. before is nil for a new project.
func record(ctx context.Context, call *op.Call, before history.Fields, project db.Project) error {
	call.Record(history.Entry{
		Kind: model.KindProject, RecordID: project.ID, ProjectID: &project.ID, Version: project.Version,
		Fields: history.Diff(before, fields(&project)),
	})
	return index(ctx, call, project)
}

func index(ctx context.Context, call *op.Call, project db.Project) error {
	return search.Index(ctx, call, search.Document{
		Kind: model.KindProject, ID: project.ID, ProjectID: &project.ID, Title: project.Name, Text: project.Description,
	})
}

func present(call *op.Call, row db.ListProjectsRow) model.Project {
	project := row.Project
	call.Shows(model.KindProject, project.ID, project.Version, project.Description)
	presented := model.Project{
		ProjectID: project.ID, ProjectSlug: project.Slug, Name: project.Name,
		Status: project.Status, Enabled: project.Enabled, Visibility: project.Visibility, PublicSlug: project.PublicSlug,
		Location: project.Location, Region: project.Region, CountryCode: project.CountryCode, RegionCode: project.RegionCode,
		NotebookCount: row.NoteCount, FileCount: row.FileCount, StorageBytes: int(row.StorageBytes),
		Version: project.Version, CreatedAt: call.Local(project.CreatedAt), UpdatedAt: call.Local(project.UpdatedAt),
	}
	if project.Description != "" {
		presented.Description = &project.Description
	}
	if project.PublicSlug != nil {
		presented.PublicURL = new(call.PageURL("", *project.PublicSlug))
	}
	return presented
}
