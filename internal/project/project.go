// Package project is what happens to projects.
package project

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/history"
	"beryl/internal/op"
	"beryl/internal/search"
)

// contents are the fields that a read-only project keeps as they are.
func contents(project db.Project) history.Fields {
	return history.Fields{
		"name": project.Name, "description": history.Text(project.Description), "location": project.Location,
		"region": project.Region, "country_code": project.CountryCode, "region_code": project.RegionCode,
	}
}

func fields(project db.Project) history.Fields {
	all := contents(project)
	all["status"], all["enabled"] = project.Status, project.Enabled
	all["visibility"], all["public_slug"] = project.Visibility, project.PublicSlug
	return all
}

// record puts a stored change in the history and the search index. before is nil for a new project.
func record(ctx context.Context, call *op.Call, before history.Fields, project db.Project) error {
	call.Record(history.Entry{
		Kind: model.KindProject, RecordID: project.ID, ProjectID: &project.ID, Version: project.Version,
		Fields: history.Diff(before, fields(project)),
	})
	return search.Index(ctx, call, search.Document{
		Kind: model.KindProject, ID: project.ID, Project: &project.ID, Names: []string{project.Name}, Text: project.Description,
	})
}

func present(call *op.Call, row db.ListProjectsRow) model.Project {
	project := row.Project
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
