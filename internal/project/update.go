package project

import (
	"context"

	"github.com/oapi-codegen/nullable"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/fault"
	"beryl/internal/history"
	"beryl/internal/op"
)

// Update changes the fields that were sent. The slug stays.
func Update(ctx context.Context, call *op.Call, in model.UpdateProjectInput) (model.Project, error) {
	before, err := call.DB.LockProject(ctx, in.ProjectID)
	if err != nil {
		return model.Project{}, fault.IfMissing(err, "project_id", model.KindProject)
	}
	if err := call.AuthorizeRole(ctx, &before.ID); err != nil {
		return model.Project{}, err
	}

	after := before
	after.Name = edit.Value(before.Name, in.ProjectName)
	if after.Description, err = edit.Text("description", before.Description, in.Description, false, in); err != nil {
		return model.Project{}, err
	}
	after.Status = edit.Value(before.Status, in.Status)
	after.Enabled = edit.Value(before.Enabled, in.Enabled)
	after.Visibility = edit.Value(before.Visibility, in.Visibility)
	after.Location = nullableValue(before.Location, in.Location)
	after.Region = nullableValue(before.Region, in.Region)
	after.CountryCode = nullableValue(before.CountryCode, in.CountryCode)
	after.RegionCode = nullableValue(before.RegionCode, in.RegionCode)

	// A call that opens or closes the project may edit it in the same breath.
	if !history.Same(contents(before), contents(after)) && op.CheckWritable(before.Status, before.Enabled) != nil {
		if err := op.CheckWritable(after.Status, after.Enabled); err != nil {
			return model.Project{}, err
		}
	}
	if after.PublicSlug, err = publicSlug(ctx, call, before, after); err != nil {
		return model.Project{}, err
	}
	if !history.Same(fields(before), fields(after)) {
		after, err = call.DB.UpdateProject(ctx, db.UpdateProjectParams{
			ID: after.ID, Name: after.Name, Description: after.Description, Status: after.Status, Enabled: after.Enabled,
			Location: after.Location, Region: after.Region, CountryCode: after.CountryCode, RegionCode: after.RegionCode,
			Visibility: after.Visibility, PublicSlug: after.PublicSlug,
		})
		if err != nil {
			return model.Project{}, err
		}
		if err := record(ctx, call, fields(before), after); err != nil {
			return model.Project{}, err
		}
	}
	return Get(ctx, call, model.ProjectInput{ProjectID: in.ProjectID})
}

// nullableValue is for the four fields that wott's contract clears with null.
func nullableValue(current *string, sent nullable.Nullable[string]) *string {
	if value, err := sent.Get(); err == nil {
		return &value
	}
	return edit.Optional(current, nil, sent.IsNull())
}
