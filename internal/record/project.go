package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/pageurl"
	"beryl/internal/base/textfold"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/search"
)

// Projects declares projects. Whoever makes one becomes its owner.
var Projects = &Kind[db.Project]{
	Name: model.KindProject,
	Fields: func(p *db.Project) history.Fields {
		all := projectContents(p)
		all["status"], all["enabled"], all["visibility"], all["public_slug"] = &p.Status, &p.Enabled, &p.Visibility, &p.PublicSlug
		return all
	},
	columns: func(p *db.Project) columns {
		return columns{
			id: &p.ID, title: &p.Name, version: &p.Version, project: new(&p.ID),
			createdAt: &p.CreatedAt, updatedAt: &p.UpdatedAt, deletedAt: &p.DeletedAt, hasFixedProject: true,
		}
	},
	lock: (*db.Queries).LockProjects, check: checkProject, store: storeProject,
	authorize: func(ctx context.Context, call *op.Call, p *db.Project) error {
		return call.CheckRole(ctx, &p.ID, model.RoleOwner)
	},
	document: func(p *db.Project) search.Document { return search.Document{Text: p.Description} },
}

// projectContents are the fields that a read-only project keeps as they are.
func projectContents(p *db.Project) history.Fields {
	return history.Fields{
		"name": &p.Name, "description": (*history.Text)(&p.Description), "location": &p.Location,
		"region": &p.Region, "country_code": &p.CountryCode, "region_code": &p.RegionCode,
	}
}

func checkProject(ctx context.Context, call *op.Call, before, after *db.Project) (err error) {
	switch {
	case before == nil:
		return nil
	case before.DeletedAt == nil && after.DeletedAt != nil:
		return checkRemovable(ctx, call, before)
	case after.DeletedAt != nil:
		return fault.Obstacle("It is in the trash. Restore it first.")
	}
	// A call that opens or closes the project may also edit it.
	if !history.Same(projectContents(before), projectContents(after)) && op.CheckWritable(before.Status, before.Enabled) != nil {
		if err := op.CheckWritable(after.Status, after.Enabled); err != nil {
			return err
		}
	}
	after.PublicSlug, err = publicSlug(ctx, call, before, after)
	return err
}

func checkRemovable(ctx context.Context, call *op.Call, project *db.Project) error {
	switch holds, err := call.DB.ProjectHoldsRecords(ctx, &project.ID); {
	case holds:
		return fault.Obstacle("The project is not empty.")
	case project.PublicSlug != nil:
		return fault.Obstacle("The project has an index page. Make it private first.")
	case call.Caller.Projects != nil:
		return call.Caller.RefuseNarrowed("remove a project")
	default:
		return err
	}
}

// publicSlug authorizes what a change does to a project's index page, and returns that page's slug.
// A project that goes private gives its address up, unless that is undone.
func publicSlug(ctx context.Context, call *op.Call, before, after *db.Project) (*string, error) {
	var err error
	if before.Visibility != after.Visibility {
		err = call.AuthorizePublicChange("Visibility decides what is public")
	} else if before.PublicSlug != nil && (before.Name != after.Name || before.Description != after.Description) {
		err = call.AuthorizePublicChange("The project's index page shows its name and description")
	}
	if err != nil || after.Visibility == model.VisibilityPrivate {
		return nil, err
	}
	if after.PublicSlug != nil {
		return after.PublicSlug, nil
	}
	// From today's name, since the first one may have been private.
	fresh := strings.ReplaceAll(projectSlug(after.Name), "_", "-") + "-" + pageurl.RandomSlug()
	claimed, err := call.DB.ClaimSlug(ctx, fresh, nil, &after.ID)
	if err == nil && !claimed {
		err = errors.New("a random slug was taken")
	}
	return &fresh, err
}

// projectSlug is a name in lower-case ASCII and underscores. The database adds a number if it is taken.
func projectSlug(name string) string {
	const longest = 60
	words := strings.FieldsFunc(textfold.Accents(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return cmp.Or(strings.TrimSuffix(fmt.Sprintf("%.*s", longest, strings.Join(words, "_")), "_"), "project")
}

func storeProject(ctx context.Context, queries *db.Queries, before, p *db.Project) error {
	if before != nil {
		return queries.UpdateProject(ctx, db.UpdateProjectParams{
			ID: p.ID, Name: p.Name, Description: p.Description, Status: p.Status, Enabled: p.Enabled, Visibility: p.Visibility, PublicSlug: p.PublicSlug,
			Location: p.Location, Region: p.Region, CountryCode: p.CountryCode, RegionCode: p.RegionCode, Version: p.Version, UpdatedAt: p.UpdatedAt, DeletedAt: p.DeletedAt,
		})
	}
	created, err := queries.CreateProject(ctx, db.CreateProjectParams{ID: p.ID, Slug: projectSlug(p.Name), Name: p.Name, Description: p.Description, Most: limit.Projects.Max})
	if err == nil && !created {
		return fault.Over("", limit.Projects, "Use one that exists, or another workspace.")
	}
	return err
}
