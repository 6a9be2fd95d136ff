package file

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"io"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/filecontent"
)

// Create stores a file whose content is in its arguments.
func Create(ctx context.Context, call *op.Call, in model.FilesCreateInput) (model.File, error) {
	content := []byte(optional.Or("", in.Text))
	if in.Base64 == nil && in.Text == nil || in.Base64 != nil && len(content) > 0 {
		return model.File{}, fault.Invalid("text", "or base64 is required, and not both.")
	} else if in.Base64 != nil {
		encoded := strings.TrimSpace(*in.Base64)
		if _, data, isURL := strings.Cut(encoded, ";base64,"); isURL {
			encoded = data
		}
		var err error
		if content, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=")); err != nil {
			return model.File{}, fault.Invalid("base64", "cannot be decoded: %v.", err)
		}
	}
	if claimed := mediaType("", in.Name); in.Base64 == nil && (filecontent.IsPicture(claimed) || filecontent.IsPDF(claimed) && !bytes.HasPrefix(content, []byte("%PDF"))) {
		return model.File{}, fault.Invalid("text", "would not open as %s. Send the file's bytes as base64, or name it .txt.", claimed)
	}
	digest := sha256.Sum256(content)
	return Upload(ctx, call, Incoming{
		FilesUploadInput: model.FilesUploadInput{Name: in.Name, ParentID: in.ParentID, ProjectID: in.ProjectID, UniqueName: new(true)},
		Content:          io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), Sha256: digest[:],
	})
}
