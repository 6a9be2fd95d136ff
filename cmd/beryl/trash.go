package main

import (
	"context"
	"fmt"

	"beryl/internal/account"
	"beryl/internal/op"
	"beryl/internal/trash"
)

type trashCommands struct {
	Empty trashEmptyCommand `cmd:"" help:"Erase for good the deleted records in the places that a user owns, with their history, and print how many there were."`
}

type trashEmptyCommand struct {
	acting
}

func (c *trashEmptyCommand) Run(ctx context.Context) error {
	var erased int
	err := c.administerWorkspace(ctx, "trash_empty", func(admin *op.Admin) error {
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
