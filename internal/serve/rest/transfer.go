package rest

import (
	"archive/zip"
	"cmp"
	"context"
	"io"
	"time"

	"beryl/gen/model"
	generated "beryl/gen/rest"
	"beryl/internal/transfer/export"
	"beryl/internal/transfer/importer"
	"beryl/internal/transfer/obsidian"
	"beryl/internal/transfer/todoist"
)

func (u upload) input() importer.Input { return importer.Input{Content: u.content, Sha256: u.digest} }

func (s server) ImportObsidian(ctx context.Context, request generated.ImportObsidianRequestObject) (generated.ImportObsidianResponseObject, error) {
	params := request.Params
	out, err := s.Run(ctx, obsidian.Incoming{
		ImportObsidianInput: model.ImportObsidianInput{ProjectID: params.ProjectID, DryRun: params.DryRun, Tasks: params.Tasks},
		Input:               admissionOf(ctx).upload.input(),
	})
	if err != nil {
		return nil, err
	}
	return generated.ImportObsidian200JSONResponse(out.(model.ImportReport)), nil
}

func (s server) ImportTodoist(ctx context.Context, request generated.ImportTodoistRequestObject) (generated.ImportTodoistResponseObject, error) {
	params := request.Params
	out, err := s.Run(ctx, todoist.Incoming{
		ImportTodoistInput: model.ImportTodoistInput{ProjectID: params.ProjectID, DryRun: params.DryRun, Name: params.Name, ExportedOn: params.ExportedOn},
		Input:              admissionOf(ctx).upload.input(),
	})
	if err != nil {
		return nil, err
	}
	return generated.ImportTodoist200JSONResponse(out.(model.ImportReport)), nil
}

// Export leaves its scratch file for the strict server to send and close.
func (s server) Export(ctx context.Context, request generated.ExportRequestObject) (generated.ExportResponseObject, error) {
	file, err := newScratch()
	if err != nil {
		return nil, err
	}
	vault := export.Zip{Writer: zip.NewWriter(file)}
	_, err = s.Run(ctx, export.Request{ExportInput: model.ExportInput{ProjectID: request.Params.ProjectID}, To: vault})
	err = cmp.Or(err, vault.Close())
	size, sizeErr := file.Seek(0, io.SeekCurrent)
	_, rewindErr := file.Seek(0, io.SeekStart)
	if err = cmp.Or(err, sizeErr, rewindErr); err != nil {
		_ = file.Close()
		return nil, err
	}
	return generated.Export200ApplicationZipResponse{
		Body: file, ContentLength: size,
		Headers: generated.Export200ResponseHeaders{ContentDisposition: attachment(time.Now().Format("beryl-2006-01-02.zip"))},
	}, nil
}
