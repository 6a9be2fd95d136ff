// Package importer is what imports share: telling what is new, changed or edited in Beryl, and the report.
package importer

import (
	"context"
	"io"
	"io/fs"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/record/tree"
)

// Input is what there is to import: a folder, or else one file.
type Input struct {
	Folder  fs.FS             `json:"-"`
	Content *io.SectionReader `json:"-"`
	// FolderName is the folder's own.
	FolderName string
	// Modified is the one file's date, if that is known, and Sha256 tells one upload from another.
	Modified time.Time
	Sha256   []byte
	// Progress, if set, is told what share of the work is done.
	Progress func(share float64) `json:"-"`
}

// Import is one import under way.
type Import struct {
	Call *op.Call
	// Project is where records go; nil for the workspace at large.
	Project *uuid.UUID
	// Source tells this vault's files from those of others that had the same paths.
	Source   uuid.UUID
	Progress func(share float64)

	report  model.ImportReport
	remarks map[model.RemarkType]int
	origins db.AddOriginsParams
}

// Run gives work an import into a project. It is all or nothing, so one that is cut short leaves no trace.
func Run(ctx context.Context, call *op.Call, project *uuid.UUID, dryRun bool, input Input, work func(*Import) error) (model.ImportReport, error) {
	project, err := tree.ProjectForNew(ctx, call, project)
	if err != nil {
		return model.ImportReport{}, err
	}
	im := &Import{Call: call, Project: project, Progress: input.Progress, remarks: map[model.RemarkType]int{}}
	if im.Progress == nil {
		im.Progress = func(float64) {}
	}
	err = call.Rehearse(ctx, dryRun, func() error {
		if err := call.Lock(ctx, op.LockImports); err != nil {
			return err
		}
		if err := work(im); err != nil {
			return err
		}
		return im.Store(ctx)
	})
	return im.finish(dryRun), err
}

// Unpack returns the files of a folder or a zip, and the name of the folder that they are in, if any.
func (im *Import) Unpack(input Input) (files fs.FS, name string, err error) {
	if input.Folder != nil {
		return input.Folder, input.FolderName, nil
	} else if !IsZip(input.Content) {
		return nil, "", fault.New(model.ErrorCodeInvalidArgument, "This is neither a folder nor a zip file.")
	}
	opened, err := OpenZip(input.Content)
	for _, name := range opened.Unusable {
		im.Remark(model.RemarkTypeSkipped, name, "Its path leads outside the zip, is nested too deep, or is in it twice.")
	}
	for _, name := range opened.Unreadable {
		im.Remark(model.RemarkTypeSkipped, name, "Its name is not in UTF-8, and the zip does not say which encoding it is in. "+
			"Zip the folder again with UTF-8 names (in 7-Zip, with the parameter cu), or import the folder itself from the command line.")
	}
	return opened.FS, opened.Top, err
}

// Store writes the history and the origins that have gathered. Their records must have been stored.
func (im *Import) Store(ctx context.Context) error {
	origins := im.origins
	im.origins, origins.Source = db.AddOriginsParams{}, im.Source
	if err := im.Call.SaveHistory(ctx); err != nil || len(origins.Keys) == 0 {
		return err
	}
	return im.Call.DB.AddOrigins(ctx, origins)
}
