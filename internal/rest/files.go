package rest

import (
	"context"
	"crypto/sha256"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"os"
	"strings"

	"beryl/gen/limit"
	"beryl/gen/model"
	generated "beryl/gen/rest"
	"beryl/internal/fault"
	"beryl/internal/file"
	"beryl/internal/transport"
)

type upload struct {
	content *io.SectionReader
	digest  []byte
}

// spool copies an upload to a temporary file, which discard removes.
func spool(w http.ResponseWriter, r *http.Request) (spooled upload, discard func(), err error) {
	if strings.HasPrefix(strings.ToLower(r.Header.Get("Content-Type")), "multipart/form-data") {
		return upload{}, nil, fault.New(model.ErrorCodeInvalidArgument,
			"Send the file's bytes as the whole body, not as a form: with curl, --data-binary @FILE in place of -F.")
	}
	temporary, err := os.CreateTemp("", "beryl-upload-")
	if err != nil {
		return upload{}, nil, err
	}
	// Where an open file can be unlinked, not even a crash leaves it behind.
	unlinked := os.Remove(temporary.Name()) == nil
	discard = func() {
		_ = temporary.Close()
		if !unlinked {
			_ = os.Remove(temporary.Name())
		}
	}
	digest := sha256.New()
	size, err := transport.CopyBody(io.MultiWriter(temporary, digest), w, r, limit.File)
	if err != nil {
		discard()
		return upload{}, nil, err
	}
	return upload{io.NewSectionReader(temporary, 0, size), digest.Sum(nil)}, discard, nil
}

func (s server) FilesUpload(ctx context.Context, request generated.FilesUploadRequestObject) (generated.FilesUploadResponseObject, error) {
	params, spooled := request.Params, admissionOf(ctx).upload
	out, err := s.Run(ctx, file.Incoming{
		FilesUploadInput: model.FilesUploadInput{Name: params.Name, ParentID: params.ParentID, ProjectID: params.ProjectID},
		ClaimedType:      request.ContentType,
		Content:          spooled.content,
		Sha256:           spooled.digest,
	})
	if err != nil {
		return nil, err
	}
	if receipt, withheld := out.(model.Receipt); withheld {
		return generated.Receipt{Receipt: receipt}, nil
	}
	return generated.FilesUpload201JSONResponse(out.(model.File)), nil
}

// FilesDownload answers an attachment. With the sandbox that every reply has, no upload runs as a page.
func (s server) FilesDownload(ctx context.Context, request generated.FilesDownloadRequestObject) (generated.FilesDownloadResponseObject, error) {
	out, err := s.Run(ctx, model.FileInput{ID: request.ID})
	if err != nil {
		return nil, err
	}
	download := out.(file.Outgoing)
	return generated.FilesDownload200AsteriskResponse{
		Body: abortOnError{download.Content}, ContentType: download.ContentType, ContentLength: int64(download.Size),
		Headers: generated.FilesDownload200ResponseHeaders{
			ContentDisposition: mime.FormatMediaType("attachment", map[string]string{"filename": download.Name}),
		},
	}, nil
}

// abortOnError drops the connection when a download fails part-way. The strict server would write
// the error into the file.
type abortOnError struct{ io.Reader }

func (r abortOnError) Read(into []byte) (int, error) {
	n, err := r.Reader.Read(into)
	if err != nil && err != io.EOF {
		slog.Warn("a download was cut short", "error", err)
		panic(http.ErrAbortHandler)
	}
	return n, err
}
