// Package project is what happens to projects.
package project

import (
	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
)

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
