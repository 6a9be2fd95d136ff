package project

import (
	"context"

	"github.com/oapi-codegen/nullable"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record"
	"beryl/internal/record/seen"
)

// Update changes the fields that were sent. The slug stays.
func Update(ctx context.Context, call *op.Call, in model.UpdateProjectInput) (model.Project, error) {
	before, err := record.Projects.Open(ctx, call, in.ProjectID)
	if err != nil {
		return model.Project{}, err
	}
	if err := call.Overwrite(model.KindProject, before.ID, before.Version, in.IfVersion); err != nil {
		return model.Project{}, err
	}

	after := before
	after.Name = optional.Or(before.Name, in.ProjectName)
	if after.Description, err = optional.Text("description", before.Description, in.Description, false, in); err != nil {
		return model.Project{}, err
	}
	if in.Description != nil {
		description := seen.Of(model.KindProject, before.ID, before.Version, "description", (*history.Text)(&before.Description))
		if after.Description, err = description.Overwrite(ctx, call, after.Description, in.IfVersion); err != nil {
			return model.Project{}, err
		} else if len(after.Description) > limit.Description.Max {
			return model.Project{}, description.Conflict(call)
		}
	}
	after.Status = optional.Or(before.Status, in.Status)
	after.Enabled = optional.Or(before.Enabled, in.Enabled)
	after.Visibility = optional.Or(before.Visibility, in.Visibility)
	after.Location = nullableValue(before.Location, in.Location)
	after.Region = nullableValue(before.Region, in.Region)
	after.CountryCode = nullableValue(before.CountryCode, in.CountryCode)
	after.RegionCode = nullableValue(before.RegionCode, in.RegionCode)
	if _, err := record.Projects.Update(ctx, call, before, after); err != nil {
		return model.Project{}, err
	}
	return Get(ctx, call, model.ProjectInput{ProjectID: in.ProjectID})
}

// nullableValue is for the four fields that wott's contract clears with null.
func nullableValue(current *string, sent nullable.Nullable[string]) *string {
	if value, err := sent.Get(); err == nil {
		return &value
	}
	return optional.Clearable(current, nil, sent.IsNull())
}
