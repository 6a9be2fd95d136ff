package publish

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/paging"
)

// List returns what is public now.
func List(ctx context.Context, call *op.Call, in model.PublicationsListInput) (model.PublicList, error) {
	var list model.PublicList
	asked, err := paging.Of("publications", in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	rows, err := call.DB.ListLivePages(ctx, asked.Before.Time, asked.Before.ID, asked.Rows())
	if err != nil {
		return list, err
	}
	rows, list.NextCursor = paging.Cut(asked, rows, func(row db.ListLivePagesRow) paging.Position {
		return paging.Position{Time: row.CreatedAt, ID: row.NoteID}
	})
	list.Publications, list.Count = make([]model.PublicPage, len(rows)), len(rows)
	for i, row := range rows {
		list.Publications[i] = model.PublicPage{
			ID: row.NoteID, Title: row.Title, Files: row.Files, URL: call.PageURL(row.Host, row.Slug), Slug: row.Slug, Live: true,
			Display: row.Display, PasswordProtected: row.PasswordHash != nil, ExpiresAt: call.LocalOrNil(row.ExpiresAt), DomainID: row.DomainID,
			Outdated: row.NoteVersion != row.CurrentVersion, PublishedAt: call.Local(row.PublishedAt), Version: row.Version,
		}
	}
	if in.Cursor != nil || !call.Caller.Holds(model.ScopeReadProjects) {
		return list, nil
	}
	projects, err := call.DB.ListIndexedProjects(ctx)
	for _, project := range projects {
		list.Projects = append(list.Projects, model.PublicProject{
			ProjectID: project.ID, Name: project.Name, Visibility: project.Visibility, URL: call.PageURL("", *project.PublicSlug),
		})
	}
	return list, err
}
