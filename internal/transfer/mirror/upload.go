package mirror

import (
	"context"
	"io"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/feature/file"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/transfer/importer"
)

// Incoming is a file that has arrived whole.
type Incoming struct {
	model.SyncUploadInput
	Content *io.SectionReader `json:"-"`
	Sha256  []byte
}

// Upload stores a file. Its content never changes, so a new one replaces it, in the same project.
func Upload(ctx context.Context, call *op.Call, in Incoming) (model.SyncOutcome, error) {
	if strings.Contains(in.Name, "/") || strings.Trim(in.Name, ". ") == "" {
		return model.SyncOutcome{}, fault.Invalid("name", "must be a name on disk, without its folder.")
	}
	made := db.File{ParentID: in.ParentID, Name: in.Name, Size: int(in.Content.Size()), Sha256: in.Sha256}
	if in.ParentID == nil || in.ProjectID != nil {
		var err error
		if made.ProjectID, err = projectAtTop(ctx, call, in.ProjectID, in.Name); err != nil {
			return model.SyncOutcome{}, err
		}
	}
	if in.Replaces != nil {
		old, err := record.Files.Open(ctx, call, *in.Replaces)
		if fault.Is(err, model.ErrorCodeNotFound) {
			err = fault.NotFound("replaces", model.KindFile)
		} else if err == nil {
			_, err = file.Delete(ctx, call, model.FileInput{ID: old.ID})
		}
		if made.ProjectID = old.ProjectID; err != nil {
			return model.SyncOutcome{}, err
		}
	}
	made, err := file.Store(ctx, call, made, io.NewSectionReader(in.Content, 0, in.Content.Size()))
	if err != nil {
		return model.SyncOutcome{}, err
	}
	p := &push{Import: &importer.Import{Call: call}, ids: []uuid.UUID{made.ID}, outcomes: make([]model.SyncOutcome, 1)}
	path := in.Name
	if in.ParentID != nil {
		above, err := call.DB.ListNoteNames(ctx, []uuid.UUID{*in.ParentID})
		if err != nil {
			return model.SyncOutcome{}, err
		}
		path = strings.Join(append(above[0].Folders, above[0].Title, in.Name), "/")
	}
	p.Remember(&importer.Item{Kind: model.KindFile, Name: in.Name, Path: path, Digest: in.Sha256}, made.ID, made.Version)
	err = p.conclude(ctx)
	return p.outcomes[0], err
}
