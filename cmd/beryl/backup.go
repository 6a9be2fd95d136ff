package main

import (
	"context"
	"fmt"
	"os"
)

type backupCommand struct {
	storage
	File string `arg:"" type:"path" help:"Where to write it. Only an earlier backup is replaced."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	err := c.location().Backup(ctx, c.File)
	if err == nil {
		fmt.Fprintf(os.Stderr, "Wrote %s. It holds every user's data, so keep it private.\n", c.File)
	}
	return err
}

type restoreCommand struct {
	storage
	File string `arg:"" type:"path" help:"The backup."`
}

func (c *restoreCommand) Run(ctx context.Context) error {
	c.mayCreate = true
	err := c.location().Restore(ctx, c.File)
	if err == nil {
		fmt.Fprintf(os.Stderr, "Restored %s. Logins and tokens work as they did.\n", c.File)
	}
	return err
}
