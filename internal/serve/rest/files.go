package rest

import (
	"context"
	"mime"
	"net/http"
	"strconv"

	"beryl/gen/model"
	generated "beryl/gen/rest"
	"beryl/internal/feature/file"
	"beryl/internal/serve/httpx"
)

func (s server) FilesUpload(ctx context.Context, request generated.FilesUploadRequestObject) (generated.FilesUploadResponseObject, error) {
	params, spooled := request.Params, admissionOf(ctx).upload
	out, err := s.Run(ctx, file.Incoming{
		FilesUploadInput: model.FilesUploadInput{Name: params.Name, ParentID: params.ParentID, ProjectID: params.ProjectID, UniqueName: params.UniqueName},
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
	return download{out.(file.Outgoing), admissionOf(ctx).request}, nil
}

type download struct {
	file.Outgoing
	request *http.Request
}

func (d download) VisitFilesDownloadResponse(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", d.ContentType)
	w.Header().Set("Content-Disposition", attachment(d.Name))
	w.Header().Set("ETag", strconv.Quote(d.Sha256))
	httpx.ServeFile(w, d.request, d.Content)
	return nil
}

func attachment(name string) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": name})
}
