package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/postgres"
	"beryl/internal/transfer/export"
	"beryl/internal/transfer/importer"
)

type exportCommand struct {
	acting
	Dir     string     `arg:"" type:"path" help:"A new or empty folder, or a new .zip file."`
	Project *uuid.UUID `placeholder:"ID" help:"Only this project."`
}

func (c *exportCommand) Run(ctx context.Context) error {
	return c.with(ctx, func(database *postgres.Database) error {
		into := export.IntoFolder
		if strings.EqualFold(filepath.Ext(c.Dir), ".zip") {
			into = export.IntoZip
		}
		return into(c.Dir, func(to export.Target) error {
			arguments := model.ExportInput{ProjectID: c.Project}
			out, err := c.run(ctx, database, operation.Export.Operation, arguments, export.Request{ExportInput: arguments, To: to})
			if err != nil {
				return err
			}
			summary := out.(export.Summary)
			for _, remark := range summary.Remarks {
				fmt.Println(printable(remark))
			}
			fmt.Printf("Exported %s to %s.\n", importer.Spell(summary.Tally), c.Dir)
			return nil
		})
	})
}
