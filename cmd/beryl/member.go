package main

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

type memberCommands struct {
	Add    memberAddCommand    `cmd:"" help:"Add a user to a workspace or a project, or change their role there. One who joins a project from outside its workspace becomes a guest there."`
	Remove memberRemoveCommand `cmd:"" help:"Take a user out of a project, or out of a workspace and its projects."`
	List   memberListCommand   `cmd:"" help:"List the workspaces and projects with their members."`
}

type membership struct {
	Email string    `arg:"" help:"The user's email."`
	ID    uuid.UUID `arg:"" help:"The workspace's or the project's id."`
}

type memberAddCommand struct {
	storage
	membership
	Role model.Role `enum:"guest,viewer,editor,owner" default:"viewer" help:"One of ${enum}. A guest of a workspace sees only their projects; a viewer also reads all that is in no project."`
}

func (c *memberAddCommand) Run(ctx context.Context) error {
	return c.administer(ctx, "member_add", func(admin *op.Admin) error { return account.SetMember(ctx, admin, c.Email, c.ID, c.Role) })
}

type memberRemoveCommand struct {
	storage
	membership
}

func (c *memberRemoveCommand) Run(ctx context.Context) error {
	return c.administer(ctx, "member_remove", func(admin *op.Admin) error { return account.RemoveMember(ctx, admin, c.Email, c.ID) })
}

type memberListCommand struct {
	storage
	User string `placeholder:"EMAIL" help:"Only this user's."`
}

func (c *memberListCommand) Run(ctx context.Context) error {
	return c.administer(ctx, "member_list", func(admin *op.Admin) error {
		memberships, err := account.Memberships(ctx, admin, c.User)
		if err != nil {
			return err
		}
		rows := [][]string{{"ID", "OF", "USER", "ROLE", "NAME"}}
		for _, member := range memberships {
			id, of := member.WorkspaceID, "workspace"
			if member.ProjectID != nil {
				id, of = *member.ProjectID, "project"
			}
			rows = append(rows, []string{id.String(), of, member.Email, string(member.Role), member.Name})
		}
		abandoned, err := admin.DB.ListAbandonedProjects(ctx)
		for _, project := range abandoned {
			if c.User == "" {
				rows = append(rows, []string{project.ID.String(), "project", "-", "-", project.Name})
			}
		}
		return cmp.Or(err, printTable(rows))
	})
}
