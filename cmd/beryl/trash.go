package main

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"beryl/internal/account"
	"beryl/internal/op"
	"beryl/internal/trash"
)

type trashCommands struct {
	Empty trashEmptyCommand `cmd:"" help:"Erase deleted records and their history for good, and print how many there were."`
}

type trashEmptyCommand struct {
	storage
	User      string     `required:"" placeholder:"EMAIL" help:"It empties the trash of the workspace and projects that this user owns."`
	Workspace *uuid.UUID `placeholder:"ID" help:"Which workspace, if the user has several."`
}

func (c *trashEmptyCommand) Run(ctx context.Context) error {
	var erased int
	err := c.administer(ctx, "trash_empty", func(admin *op.Admin) error {
		member, err := account.Standing(ctx, admin, c.User, c.Workspace)
		if err == nil {
			erased, err = trash.Empty(ctx, admin, member)
		}
		return err
	})
	if err == nil {
		fmt.Println(erased)
	}
	return err
}
