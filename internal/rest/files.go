package rest

import (
	"context"
	"io"
	"log/slog"
	"mime"
	"net/http"

	"beryl/gen/model"
	generated "beryl/gen/rest"
	"beryl/internal/file"
	"beryl/internal/observe"
)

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
		Body: abortOnError{download.Content, ctx}, ContentType: download.ContentType, ContentLength: int64(download.Size),
		Headers: generated.FilesDownload200ResponseHeaders{
			ContentDisposition: attachment(download.Name),
		},
	}, nil
}

func attachment(name string) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": name})
}

// abortOnError drops the connection when a download fails part-way. The strict server would write
// the error into the file.
type abortOnError struct {
	io.Reader
	ctx context.Context
}

func (r abortOnError) Read(into []byte) (int, error) {
	n, err := r.Reader.Read(into)
	if err != nil && err != io.EOF {
		slog.WarnContext(r.ctx, "a download was cut short", observe.Cause(err))
		panic(http.ErrAbortHandler)
	}
	return n, err
}
