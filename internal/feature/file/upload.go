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
	"beryl/internal/record"
	"beryl/internal/record/tree"
)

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
	place, _, err := tree.PlaceUnderNote(ctx, call, tree.Place{Parent: in.ParentID, Project: in.ProjectID})
	if err != nil {
		return model.File{}, err
	}
	if in.Name, err = freeName(ctx, call, in.Name, place, optional.Or(false, in.UniqueName)); err != nil {
		return model.File{}, err
	}
	file, err := Store(ctx, call, db.File{
		ProjectID: place.Project, ParentID: place.Parent, Name: in.Name, ContentType: in.ClaimedType, Size: int(in.Content.Size()), Sha256: in.Sha256,
	}, io.NewSectionReader(in.Content, 0, in.Content.Size()))
	if file.WorkspaceID = call.Caller.WorkspaceID; err == nil {
		err = indexIfQuick(ctx, call, file, in.Content)
	}
	return present(call, file), err
}

// Store makes a file under the name that it has.
func Store(ctx context.Context, call *op.Call, file db.File, content io.Reader) (db.File, error) {
	file.ContentType = mediaType(file.ContentType, file.Name)
	return record.CreateFile(ctx, call, file, content)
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
