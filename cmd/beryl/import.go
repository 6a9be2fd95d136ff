package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/google/uuid"
	"github.com/schollz/progressbar/v3"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/serve/jobs"
	"beryl/internal/transfer/importer"
	"beryl/internal/transfer/obsidian"
	"beryl/internal/transfer/todoist"
)

type importCommands struct {
	Obsidian importObsidianCommand `cmd:"" help:"Import a vault, or an export of Beryl's, from a folder or a zip."`
	Todoist  importTodoistCommand  `cmd:"" help:"Import a project's CSV, or a backup as a zip or a folder."`
}

type importing struct {
	acting
	Path    string     `arg:"" type:"path" help:"What to import."`
	Project *uuid.UUID `placeholder:"ID" help:"Put everything in this project; beryl member list shows the ids."`
	DryRun  bool       `help:"Only report what would happen."`
}

type importObsidianCommand struct {
	importing
	Tasks bool `help:"Make a task of every checkbox in these notes, even one without a date."`
}

func (c *importObsidianCommand) Run(ctx context.Context) error {
	arguments := model.ImportObsidianInput{ProjectID: c.Project, DryRun: &c.DryRun, Tasks: &c.Tasks}
	return c.importWith(ctx, operation.ImportObsidian.Operation, arguments, func(input importer.Input) any {
		return obsidian.Incoming{ImportObsidianInput: arguments, Input: input}
	})
}

type importTodoistCommand struct {
	importing
	ExportedOn *string `placeholder:"YYYY-MM-DD" help:"The day that dates such as \"tomorrow\" count from, if it is not the file's date."`
}

func (c *importTodoistCommand) Run(ctx context.Context) error {
	arguments := model.ImportTodoistInput{ProjectID: c.Project, DryRun: &c.DryRun, Name: new(filepath.Base(c.Path)), ExportedOn: c.ExportedOn}
	return c.importWith(ctx, operation.ImportTodoist.Operation, arguments, func(input importer.Input) any {
		return todoist.Incoming{ImportTodoistInput: arguments, Input: input}
	})
}

func (c importing) importWith(ctx context.Context, operation *op.Operation, arguments any, wrap func(importer.Input) any) error {
	input, source, err := openInput(c.Path)
	if err != nil {
		return err
	}
	defer source.Close()
	return c.with(ctx, func(database *postgres.Database) error {
		if err := renewIndex(ctx, database); err != nil {
			return err
		}
		const steps = 1000
		bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("Importing"),
			progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
		input.Progress = func(share float64) { _ = bar.Set(int(share * (steps - 1))) }
		out, err := c.run(ctx, database, operation, arguments, wrap(input))
		if err != nil {
			_ = bar.Clear()
			return fmt.Errorf("nothing was imported: %w", err)
		}
		report := out.(model.ImportReport)
		if report.ChangeID != nil {
			err = jobs.Settle(ctx, database)
		}
		_ = bar.Finish()
		printReport(report)
		return err
	})
}

// openInput reads a folder through a root, which no link leads out of.
func openInput(path string) (importer.Input, io.Closer, error) {
	info, err := os.Stat(path)
	if err != nil {
		return importer.Input{}, nil, err
	}
	if info.IsDir() {
		root, err := os.OpenRoot(path)
		if err != nil {
			return importer.Input{}, nil, err
		}
		return importer.Input{Folder: root.FS(), FolderName: filepath.Base(path)}, root, nil
	}
	file, err := os.Open(path)
	return importer.Input{Content: io.NewSectionReader(file, 0, info.Size()), Modified: info.ModTime()}, file, err
}

func printReport(report model.ImportReport) {
	for _, remark := range report.Remarks {
		fmt.Println(printable(fmt.Sprintf("%-8s  %s: %s", remark.Type, remark.Source, remark.Message)))
	}
	fmt.Println(report.Summary)
	if report.ChangeID != nil {
		fmt.Printf("Activity in the app can undo it, and so can changes_undo with the id %s.\n", report.ChangeID)
	}
}
