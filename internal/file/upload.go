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
	"beryl/internal/fault"
	"beryl/internal/history"
	"beryl/internal/link"
	"beryl/internal/op"
	"beryl/internal/tree"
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
	keys := []string{link.Key(in.Name)}
	if err := link.Hold(ctx, call, keys); err != nil {
		return model.File{}, err
	}
	file, err := call.DB.CreateFile(ctx, db.CreateFileParams{
		ID: op.NewID(), ProjectID: place.Project, ParentID: place.Parent, Name: in.Name, LinkKey: keys[0],
		ContentType: in.mediaType(), Size: int(in.Content.Size()), Sha256: in.Sha256,
	})
	if err != nil {
		return model.File{}, err
	}
	if err := storeChunks(ctx, call, file, in.Content); err != nil {
		return model.File{}, err
	}
	call.Record(history.Entry{
		Kind: model.KindFile, RecordID: file.ID, ProjectID: file.ProjectID, Version: file.Version, Fields: history.Diff(nil, fields(&file)),
	})
	return present(call, file), link.Attract(ctx, call, file.ID, keys)
}

func storeChunks(ctx context.Context, call *op.Call, file db.File, content io.ReaderAt) error {
	buffer := make([]byte, min(chunkSize, file.Size))
	for start := 0; start < file.Size; start += chunkSize {
		chunk := buffer[:min(chunkSize, file.Size-start)]
		if n, err := content.ReadAt(chunk, int64(start)); n < len(chunk) {
			return err
		}
		if err := call.DB.AddFileChunk(ctx, file.ID, start, chunk); err != nil {
			return err
		}
	}
	return nil
}

func (in Incoming) mediaType() string {
	const curlDefault, longest = "application/x-www-form-urlencoded", 255
	for _, candidate := range []string{in.ClaimedType, mime.TypeByExtension(path.Ext(in.Name))} {
		mediaType, _, err := mime.ParseMediaType(candidate)
		if err == nil && mediaType != curlDefault && mediaType != unknownType && len(mediaType) <= longest &&
			strings.Contains(mediaType, "/") && !strings.Contains(mediaType, "*") {
			return mediaType
		}
	}
	return unknownType
}

const unknownType = "application/octet-stream"
