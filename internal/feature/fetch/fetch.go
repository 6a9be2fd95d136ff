// Package fetch returns any record as a model reads it.
package fetch

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/feature/file"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/rules/filecontent"
)

// Fetch returns the text of any record that a search can find, or a picture.
func Fetch(ctx context.Context, call *op.Call, in model.FetchInput) (model.Fetched, error) {
	source, err := call.DB.GetSource(ctx, in.ID, call.Caller.ReadableKinds())
	if err != nil {
		return model.Fetched{}, fault.IfMissing(err, "id", fault.AnyKind)
	}
	fetched := model.Fetched{ID: source.ID, Type: source.Kind, Title: source.Title, Text: source.Text, URL: call.URL(source.Kind, source.ID)}
	switch {
	case source.Kind == model.KindFile:
		err = addContent(ctx, call, &fetched, in.Cursor)
	case in.Cursor != nil:
		err = fault.Invalid("cursor", "is only for a file's text. A long note comes in pages from notes_get.")
	case source.Kind != model.KindRoutine: // whose text here is only its steps' titles
		call.Shows(source.Kind, source.ID, source.Version, source.Text)
	}
	return fetched, err
}

func addContent(ctx context.Context, call *op.Call, fetched *model.Fetched, cursor *string) error {
	stored, err := call.DB.GetFile(ctx, fetched.ID)
	if err != nil {
		return err
	}
	content := file.Content(ctx, call.DB, stored)
	contentType, err := filecontent.TypeOf(content)
	if err != nil {
		return err
	} else if filecontent.IsPicture(contentType) {
		picture, err := filecontent.ReadPicture(ctx, content)
		if fetched.Notice = optional.UnlessZero(picture.Remark); picture.Content != nil {
			fetched.Picture = &model.Picture{ContentType: picture.ContentType, Base64: base64.StdEncoding.EncodeToString(picture.Content)}
		}
		return err
	}
	read, err := file.Text(ctx, call.DB, stored)
	if err != nil {
		return err
	}
	start, err := paging.TextStart(read.Text, cursor)
	end := len(read.Text)
	if call.Caller.Brief {
		end = start + paging.TextLength(read.Text[start:])
	}
	if end < len(read.Text) {
		fetched.NextCursor = paging.TextCursor(read.Text, end)
		read.Remark += fmt.Sprintf(" text is bytes %d to %d of %d. For the rest send next_cursor as cursor.", start, end, len(read.Text))
	}
	fetched.Text, fetched.Notice = read.Text[start:end], optional.UnlessZero(strings.TrimSpace(read.Remark))
	return err
}
