package project

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/search"
)

// List returns all the caller's projects.
func List(ctx context.Context, call *op.Call, _ model.GetProjectsInput) (model.ProjectList, error) {
	return list(ctx, call, nil)
}

// Search returns the projects that best match a query.
func Search(ctx context.Context, call *op.Call, in model.SearchProjectInput) (model.ProjectList, error) {
	ids, err := search.Best(ctx, call, model.KindProject, in.Query, optional.Or(search.DefaultSize, in.Limit))
	if err != nil {
		return model.ProjectList{}, err
	}
	return list(ctx, call, ids)
}

// Get returns one project.
func Get(ctx context.Context, call *op.Call, in model.ProjectInput) (model.Project, error) {
	found, err := list(ctx, call, []uuid.UUID{in.ProjectID})
	if err != nil {
		return model.Project{}, err
	}
	if found.Count == 0 {
		return model.Project{}, fault.NotFound("project_id", model.KindProject)
	}
	return found.Projects[0], nil
}

// list returns the projects with these ids, or for nil all of them.
func list(ctx context.Context, call *op.Call, ids []uuid.UUID) (model.ProjectList, error) {
	rows, err := call.DB.ListProjects(ctx, ids)
	projects := make([]model.Project, len(rows))
	for i, row := range rows {
		projects[i] = present(call, row)
	}
	return model.ProjectList{Projects: projects, Count: len(projects)}, err
}
