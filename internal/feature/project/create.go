package project

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Create makes a project whose one member is the caller, as its owner.
func Create(ctx context.Context, call *op.Call, in model.CreateProjectInput) (model.Project, error) {
	project, err := record.Projects.Create(ctx, call, db.Project{
		Name: in.Name, Description: optional.Or("", in.Description), Status: model.ProjectStatusActive, Enabled: true, Visibility: model.VisibilityPrivate,
	})
	if err != nil {
		return model.Project{}, err
	}
	return Get(ctx, call, model.ProjectInput{ProjectID: project.ID})
}
