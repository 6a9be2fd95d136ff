package record

import (
	"context"
	"io"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/link"
	"beryl/internal/record/search"
	"beryl/internal/record/tree"
)

// Files declares files. Their content never changes, and is stored beside them.
var Files = &Kind[db.File]{
	Name: model.KindFile, nestsUnder: model.KindNote,
	Fields: func(f *db.File) history.Fields {
		return history.Fields{"name": &f.Name, "content_type": &f.ContentType, "size": &f.Size, "parent_id": &f.ParentID, "project_id": &f.ProjectID}
	},
	columns: func(f *db.File) columns {
		return columns{
			id: &f.ID, title: &f.Name, version: &f.Version, project: &f.ProjectID, parent: &f.ParentID,
			createdAt: &f.CreatedAt, updatedAt: &f.UpdatedAt, deletedAt: &f.DeletedAt,
		}
	},
	lock: (*db.Queries).LockFiles, check: checkFile, store: storeFile,
	// Its text follows, once that has been read.
	document: func(*db.File) search.Document { return search.Document{} },
	node:     func(*db.File) *link.Node { return &link.Node{} },
}

func checkFile(ctx context.Context, call *op.Call, before, after *db.File) error {
	switch {
	case before == nil:
		return nil
	case !tree.Same(before.ProjectID, after.ProjectID):
		return fault.Obstacle("A file moves only with the note that it is under.")
	case (before.DeletedAt == nil) == (after.DeletedAt == nil):
		return nil
	}
	isPublic, err := call.DB.AnyFileIsPublic(ctx, []uuid.UUID{after.ID})
	switch {
	case !isPublic:
		return err
	case after.DeletedAt != nil:
		return call.AuthorizePublicChange("A public page serves a file that this removes")
	default:
		return call.AuthorizePublicChange("A public page would serve this file again")
	}
}

func storeFile(ctx context.Context, queries *db.Queries, before, f *db.File) error {
	if before != nil {
		return queries.UpdateFile(ctx, db.UpdateFileParams{
			ID: f.ID, ProjectID: f.ProjectID, ParentID: f.ParentID, Version: f.Version, UpdatedAt: f.UpdatedAt, DeletedAt: f.DeletedAt, Name: f.Name, LinkKey: link.Key(f.Name),
		})
	}
	return queries.CreateFile(ctx, db.CreateFileParams{
		ID: f.ID, ProjectID: f.ProjectID, ParentID: f.ParentID, Name: f.Name, ContentType: f.ContentType, Size: f.Size, Sha256: f.Sha256,
		LinkKey: link.Key(f.Name), CreatedAt: f.CreatedAt, UpdatedAt: f.UpdatedAt,
	})
}

// ChunkSize is that of the pieces in which a file's content is stored.
const ChunkSize = 1 << 20

// CreateFile stores a file and its content.
func CreateFile(ctx context.Context, call *op.Call, file db.File, content io.Reader) (db.File, error) {
	file, err := Files.Create(ctx, call, file)
	for start := 0; start < file.Size && err == nil; start += ChunkSize {
		chunk := make([]byte, min(ChunkSize, file.Size-start))
		if _, err = io.ReadFull(content, chunk); err == nil {
			err = call.DB.AddFileChunk(ctx, file.ID, start, chunk)
		}
	}
	return file, err
}
