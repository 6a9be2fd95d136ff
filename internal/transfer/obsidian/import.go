// Package obsidian imports a vault, and with it all that an export of Beryl's holds.
package obsidian

import (
	"context"
	"io/fs"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/transfer/importer"
	"beryl/internal/transfer/manifest"
)

// Incoming is a vault to import.
type Incoming struct {
	model.ImportObsidianInput
	importer.Input
}

// vaultImport is one import of a vault.
type vaultImport struct {
	*importer.Import
	vault     fs.FS
	name      string
	manifest  manifest.Manifest
	withTasks bool
	// globalFilter is the tag that the vault's Tasks plugin asks of a task, if any.
	globalFilter string

	// waiting are new notes that are yet to be stored, and waitingBytes is the size of their bodies.
	waiting      []*record.Change
	waitingBytes int
	// These wait until every new record is there, so that links find their targets.
	changed        []changedNote
	written        []page
	withCheckboxes []uuid.UUID

	// ids are Beryl's for those in the manifest.
	ids      map[uuid.UUID]uuid.UUID
	projects map[uuid.UUID]*exportedProject
	// unlisted is the project, by its id there, for what the manifest does not list.
	unlisted *uuid.UUID

	files, filesDone int
}

// readingShare is how much of the progress is the files'. Most of the rest is their links'.
const readingShare = 0.85

// Import brings a vault in.
func Import(ctx context.Context, call *op.Call, in Incoming) (model.ImportReport, error) {
	return importer.Run(ctx, call, in.ProjectID, optional.Or(false, in.DryRun), in.Input, func(run *importer.Import) (err error) {
		im := &vaultImport{Import: run, withTasks: optional.Or(false, in.Tasks), ids: map[uuid.UUID]uuid.UUID{}}
		if im.vault, im.name, err = run.Unpack(in.Input); err != nil {
			return err
		}
		if im.manifest, err = manifest.Read(im.vault); err != nil {
			return err
		}
		for _, step := range []func(context.Context) error{
			im.checkScopes, im.recognise, im.openProjects, im.walk, im.takeChangedNotes, im.bindToFileNames,
			im.takeExportedTasks, im.takeCheckboxSettings, im.takeTaskLines, im.takeRoutines, im.takeDailySettings, im.finishProjects,
		} {
			if err := step(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}

func (im *vaultImport) checkScopes(context.Context) (err error) {
	if im.withTasks || len(im.manifest.Tasks) > 0 {
		err = im.Call.AlsoNeeds(model.ScopeWriteTasks, "This imports tasks")
	}
	if err == nil && len(im.manifest.Routines) > 0 {
		err = im.Call.AlsoNeeds(model.ScopeWriteRoutines, "This imports routines")
	}
	if err == nil && len(im.manifest.Projects) > 0 && im.Project == nil {
		err = im.Call.AlsoNeeds(model.ScopeWriteProjects, "This imports projects")
	}
	return err
}
