package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"beryl/internal/serve/foldersync"
)

type syncCommand struct {
	Dir string `arg:"" type:"path" help:"The folder, such as an Obsidian vault."`
	remote
	Project      *uuid.UUID `placeholder:"ID" help:"Sync only this project."`
	Once         bool       `help:"End when all is in step, and do not watch."`
	DryRun       bool       `help:"Only show what would happen."`
	AllowDeletes bool       `env:"-" help:"Go ahead without asking if the first round deletes many files."`
}

func (c *syncCommand) Run(ctx context.Context) error {
	token, err := c.token()
	if err != nil {
		return err
	}
	keepHeapSmall()
	bar := progressbar.NewOptions(1, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("Syncing"),
		progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionShowCount())
	folder, err := foldersync.Open(foldersync.Options{
		Dir: c.Dir, URL: c.URL, Token: token, Workspace: c.Workspace, Project: c.Project, DryRun: c.DryRun, Confirm: c.confirm,
		Tell: func(line string) { fmt.Println(printable(line)) },
		Progress: func(done, all int) {
			const many = 100
			if all > many {
				if bar.IsFinished() {
					bar.Reset()
				}
				bar.ChangeMax(all)
				_ = bar.Set(done)
			}
		},
	})
	if err != nil {
		return err
	}
	defer folder.Close()
	if err = folder.Once(ctx); err == nil && !c.DryRun {
		fmt.Printf("%s is in step, with %d files.\n", printable(c.Dir), len(folder.Files))
	}
	if c.AllowDeletes = false; c.Once || c.DryRun || err != nil && !foldersync.MayPass(err) {
		return err
	}
	return folder.Watch(ctx)
}

// confirm asks only at a terminal.
func (c *syncCommand) confirm(question string) bool {
	if c.AllowDeletes || !term.IsTerminal(int(os.Stdin.Fd())) {
		return c.AllowDeletes
	}
	fmt.Print(question, " Go ahead? [y/N] ")
	var answer string
	_, _ = fmt.Scanln(&answer)
	return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes")
}
