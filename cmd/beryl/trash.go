package main

import (
	"context"
	"fmt"
	"os"

	"beryl/gen/model"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/record/trash"
)

type trashCommands struct {
	Empty trashEmptyCommand `cmd:"" help:"Erase for good the deleted records in the places that a user owns, with their history, and print how many there were."`
}

type trashEmptyCommand struct {
	acting
}

func (c *trashEmptyCommand) Run(ctx context.Context) error {
	var emptied model.Erasure
	err := c.administerWorkspace(ctx, "trash_empty", func(admin *op.Admin) error {
		member, err := account.Standing(ctx, admin, c.User, c.Workspace)
		if err == nil {
			emptied, err = trash.Empty(ctx, admin, member)
		}
		return err
	})
	if err != nil {
		return err
	}
	if emptied.FilesInUse > 0 {
		fmt.Fprintf(os.Stderr, "Files left in the trash because notes still use them: %d.\n", emptied.FilesInUse)
	}
	fmt.Println(emptied.Erased)
	return nil
}
