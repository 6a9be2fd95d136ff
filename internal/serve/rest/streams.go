package rest

import (
	"archive/zip"
	"cmp"
	"context"
	"io"
	"mime"
	"strconv"
	"time"

	"beryl/gen/operation"
	"beryl/internal/feature/file"
	"beryl/internal/op"
	"beryl/internal/op/argument"
	"beryl/internal/serve/httpx"
	"beryl/internal/transfer/export"
	"beryl/internal/transfer/mirror"
	"beryl/internal/transfer/obsidian"
	"beryl/internal/transfer/todoist"
)

// streams serve the operations whose request or reply is raw bytes.
var streams = map[*op.Operation]func(exchange) error{
	operation.FilesUpload.Operation: withUpload(func(in *file.Incoming, sent upload) {
		in.ClaimedType, in.Content, in.Sha256 = sent.mediaType, sent.content, sent.digest
	}),
	operation.ImportObsidian.Operation: withUpload(func(in *obsidian.Incoming, sent upload) { in.Content, in.Sha256 = sent.content, sent.digest }),
	operation.ImportTodoist.Operation:  withUpload(func(in *todoist.Incoming, sent upload) { in.Content, in.Sha256 = sent.content, sent.digest }),
	operation.SyncUpload.Operation:     withUpload(func(in *mirror.Incoming, sent upload) { in.Content, in.Sha256 = sent.content, sent.digest }),
	operation.FilesDownload.Operation:  download,
	operation.Export.Operation:         exportZip,
}

// withUpload serves an operation whose input takes the request's body by attach.
func withUpload[In any](attach func(*In, upload)) func(exchange) error {
	return func(e exchange) error {
		input, err := argument.Bind[In](e.admitted.Values)
		if err != nil {
			return err
		}
		sent, err := spool(e.w, e.r, *e.operation.Upload)
		if err != nil {
			return err
		}
		defer sent.Close()
		attach(&input, sent)
		return e.answer(input)
	}
}

// download answers an attachment. With the sandbox that every reply has, no upload runs as a page.
func download(e exchange) error {
	input, err := e.admitted.Input()
	if err != nil {
		return err
	}
	result, err := e.service.Run(e.r.Context(), e.admitted, input)
	if err != nil {
		return err
	}
	outgoing := result.Reply.(file.Outgoing)
	e.attach(outgoing.Name, outgoing.ContentType)
	e.w.Header().Set("ETag", strconv.Quote(outgoing.Sha256))
	httpx.ServeFile(e.w, e.r, outgoing.Content)
	return nil
}

func exportZip(e exchange) error {
	request, err := argument.Bind[export.Request](e.admitted.Values)
	if err != nil {
		return err
	}
	zipped, err := newScratch()
	if err != nil {
		return err
	}
	defer zipped.Close()
	vault := export.Zip{Writer: zip.NewWriter(zipped)}
	request.To = vault
	_, err = e.service.Run(e.r.Context(), e.admitted, request)
	err = cmp.Or(err, vault.Close())
	size, sizeErr := zipped.Seek(0, io.SeekCurrent)
	if err = cmp.Or(err, sizeErr); err != nil {
		return err
	}
	e.attach(time.Now().Format("beryl-2006-01-02.zip"), "application/zip")
	e.w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	_, _ = io.Copy(e.w, io.NewSectionReader(zipped, 0, size)) // fails only if the client has left
	return nil
}

func (e exchange) attach(name, mediaType string) {
	e.w.Header().Set("Content-Type", mediaType)
	e.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// awaitFeed reports whether the request has the feed's argument wait, and has waited. It holds no connection to the database meanwhile.
func (e exchange) awaitFeed(caller *op.Caller) bool {
	seconds, _ := e.admitted.Values["wait"].(int)
	cursor, _ := e.admitted.Values["cursor"].(string)
	if seconds == 0 || cursor == "" {
		return false
	}
	ctx, cancel := context.WithTimeout(e.r.Context(), time.Duration(seconds)*time.Second)
	defer cancel()
	defer httpx.OnShutdown(ctx, cancel)()
	e.watcher.Await(ctx, caller, cursor)
	return true
}
