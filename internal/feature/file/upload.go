package file

import (
	"context"
	"io"
	"mime"
	"path"
	"strings"
	"unicode"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/link"
	"beryl/internal/record/tree"
)

const chunkSize = 1 << 20

// Incoming is a file that has arrived whole, so that no transaction waits on a slow sender.
type Incoming struct {
	model.FilesUploadInput
	// ClaimedType is the media type that the sender gave, if any.
	ClaimedType string
	Content     *io.SectionReader
	Sha256      []byte
}

// Upload stores a file.
func Upload(ctx context.Context, call *op.Call, in Incoming) (model.File, error) {
	if strings.ContainsAny(in.Name, `/\`) || strings.ContainsFunc(in.Name, unicode.IsControl) || strings.Trim(in.Name, ".") == "" {
		return model.File{}, fault.Invalid("name", "must be a file's name alone, with no slash or control character. Use parent_id for its folder.")
	}
	place, err := tree.PlaceNew(ctx, call, model.KindNote, tree.Place{Parent: in.ParentID, Project: in.ProjectID})
	if err != nil {
		return model.File{}, err
	}
	if in.Name, err = freeName(ctx, call, in.Name, place, optional.Or(false, in.UniqueName)); err != nil {
		return model.File{}, err
	}
	keys := []string{link.Key(in.Name)}
	if err := link.Hold(ctx, call, keys); err != nil {
		return model.File{}, err
	}
	file, err := store(ctx, call, db.CreateFileParams{
		ID: op.NewID(), ProjectID: place.Project, ParentID: place.Parent,
		Name: in.Name, ContentType: in.ClaimedType, Size: int(in.Content.Size()), Sha256: in.Sha256,
	}, io.NewSectionReader(in.Content, 0, in.Content.Size()))
	if err != nil {
		return model.File{}, err
	}
	return present(call, file), link.Attract(ctx, call, file.ID, keys)
}

// Import is Upload for one of many files, whose place is authorized. links must have nothing waiting.
func Import(ctx context.Context, call *op.Call, links *link.Batch, file db.CreateFileParams, content io.Reader) error {
	links.Add(file.ID, file.Name, link.Set{})
	return links.Store(ctx, call, func() error {
		_, err := store(ctx, call, file, content)
		return err
	})
}

func store(ctx context.Context, call *op.Call, details db.CreateFileParams, content io.Reader) (db.File, error) {
	details.LinkKey, details.ContentType = link.Key(details.Name), mediaType(details.ContentType, details.Name)
	file, err := call.DB.CreateFile(ctx, details)
	if err != nil {
		return file, err
	}
	buffer := make([]byte, min(chunkSize, file.Size))
	for start := 0; start < file.Size; start += chunkSize {
		chunk := buffer[:min(chunkSize, file.Size-start)]
		if _, err := io.ReadFull(content, chunk); err != nil {
			return file, err
		}
		if err := call.DB.AddFileChunk(ctx, file.ID, start, chunk); err != nil {
			return file, err
		}
	}
	call.Record(history.Entry{
		Kind: model.KindFile, RecordID: file.ID, ProjectID: file.ProjectID, Version: file.Version, Fields: history.Diff(nil, fields(&file)),
	})
	return file, nil
}

func mediaType(claimed, name string) string {
	const curlDefault, longest = "application/x-www-form-urlencoded", 255
	for _, candidate := range []string{claimed, mime.TypeByExtension(path.Ext(name))} {
		mediaType, _, err := mime.ParseMediaType(candidate)
		if err == nil && mediaType != curlDefault && mediaType != unknownType && len(mediaType) <= longest &&
			strings.Contains(mediaType, "/") && !strings.Contains(mediaType, "*") {
			return mediaType
		}
	}
	return unknownType
}

const unknownType = "application/octet-stream"
