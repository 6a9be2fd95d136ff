package file

import (
	"context"
	"io"

	"beryl/gen/model"
	"beryl/internal/op"
)

// Outgoing is a file whose content is fetched as it is read.
type Outgoing struct {
	model.File
	Content io.Reader
}

// Download returns a file's content.
func Download(ctx context.Context, call *op.Call, in model.FileInput) (Outgoing, error) {
	file, err := Get(ctx, call, in)
	fetch := func(start int) (chunk []byte, err error) {
		err = call.Again(ctx, func(call *op.Call) error {
			chunk, err = call.DB.GetFileChunk(ctx, file.ID, start)
			return err
		})
		return chunk, err
	}
	return Outgoing{file, &chunkReader{fetch: fetch, size: file.Size}}, err
}

type chunkReader struct {
	fetch          func(start int) ([]byte, error)
	size, position int
	unread         []byte
}

func (r *chunkReader) Read(into []byte) (n int, err error) {
	if r.position == r.size {
		return 0, io.EOF
	}
	if len(r.unread) == 0 {
		if r.unread, err = r.fetch(r.position); err != nil {
			return 0, err
		}
	}
	n = copy(into, r.unread)
	r.unread, r.position = r.unread[n:], r.position+n
	return n, nil
}
