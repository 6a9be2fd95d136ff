package project

import (
	"cmp"
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Export returns all that Import needs to make a project again. That leaves out who can see it.
func Export(call *op.Call, project db.Project) model.ExportedProject {
	return model.ExportedProject{
		ID: project.ID, Version: &project.Version, CreatedAt: new(call.Local(project.CreatedAt)),
		Name: project.Name, Description: optional.UnlessZero(project.Description), Status: &project.Status, Enabled: &project.Enabled,
		Location: project.Location, Region: project.Region, CountryCode: project.CountryCode, RegionCode: project.RegionCode,
	}
}

// Import gives a project all that an export holds of one, and returns the version that results.
func Import(ctx context.Context, call *op.Call, over op.Held, in model.ExportedProject) (version int, err error) {
	before, err := record.Projects.Open(ctx, call, over.ID)
	if err = cmp.Or(err, op.CheckVersion(before.Version, &over.Version)); err != nil {
		return 0, err
	}
	after := before
	after.Name, after.Description = in.Name, optional.Or("", in.Description)
	after.Status, after.Enabled = optional.Or(before.Status, in.Status), optional.Or(before.Enabled, in.Enabled)
	after.Location, after.Region, after.CountryCode, after.RegionCode = in.Location, in.Region, in.CountryCode, in.RegionCode
	after, err = record.Projects.Update(ctx, call, before, after)
	return after.Version, err
}
