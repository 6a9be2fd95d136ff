package project

import (
	"context"
	"errors"
	"strings"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/pageurl"
	"beryl/internal/op"
)

// publicSlug authorizes what an update does to a project's index page, and returns that page's slug.
// A project that goes private gives its address up, unless that is undone.
func publicSlug(ctx context.Context, call *op.Call, before, after db.Project) (*string, error) {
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
	fresh := strings.ReplaceAll(slug(after.Name), "_", "-") + "-" + pageurl.RandomSlug()
	claimed, err := call.DB.ClaimSlug(ctx, fresh, nil, &after.ID)
	if err == nil && !claimed {
		err = errors.New("a random slug was taken")
	}
	return &fresh, err
}
