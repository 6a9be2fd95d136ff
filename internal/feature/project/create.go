package project

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/base/textfold"
	"beryl/internal/op"
)

// Create makes a project whose one member is the caller, as its owner.
func Create(ctx context.Context, call *op.Call, in model.CreateProjectInput) (model.Project, error) {
	id := op.NewID()
	created, err := call.DB.CreateProject(ctx, db.CreateProjectParams{
		ID: id, Slug: slug(in.Name), Name: in.Name, Description: optional.Or("", in.Description), Most: limit.Projects.Max,
	})
	if err != nil {
		return model.Project{}, err
	}
	if !created {
		return model.Project{}, fault.Over("", limit.Projects, "Use one that exists, or another workspace.")
	}
	project, err := call.DB.LockProject(ctx, id)
	if err != nil {
		return model.Project{}, err
	}
	return present(call, db.ListProjectsRow{Project: project}), record(ctx, call, nil, project)
}

// slug is a name in lower-case ASCII and underscores. The database adds a number if it is taken.
func slug(name string) string {
	const longest = 60
	words := strings.FieldsFunc(textfold.Accents(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return cmp.Or(strings.TrimSuffix(fmt.Sprintf("%.*s", longest, strings.Join(words, "_")), "_"), "project")
}
