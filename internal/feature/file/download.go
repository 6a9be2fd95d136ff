package file

import (
	"context"
	"io"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Outgoing is a file whose content is fetched as it is read.
type Outgoing struct {
	model.File
	Content io.ReadSeeker
}

// Download returns a file's content.
func Download(ctx context.Context, call *op.Call, in model.FileInput) (Outgoing, error) {
	file, err := Get(ctx, call, in)
	fetch := func(start int) (chunk []byte, err error) {
		err = call.Again(ctx, func(call *op.Call) error {
			chunk, err = call.DB.GetFileChunk(ctx, call.Caller.WorkspaceID, file.ID, start)
			return err
		})
		return chunk, err
	}
	return Outgoing{file, NewContent(file.Size, fetch)}, err
}

// NewContent returns a file's content, given a way to fetch the chunk that starts at an offset.
func NewContent(size int, fetch func(start int) ([]byte, error)) *io.SectionReader {
	return io.NewSectionReader(&chunks{fetch: fetch}, 0, int64(size))
}

// chunks keeps the chunk that was read last, so it is for one reader at a time.
type chunks struct {
	fetch   func(start int) ([]byte, error)
	start   int
	current []byte
}

func (c *chunks) ReadAt(into []byte, offset int64) (n int, err error) {
	for n < len(into) {
		at := int(offset) + n
		if start := at - at%record.ChunkSize; c.current == nil || start != c.start {
			if c.current, err = c.fetch(start); err != nil {
				return n, err
			}
			c.start = start
		}
		if at-c.start >= len(c.current) {
			return n, io.ErrUnexpectedEOF
		}
		n += copy(into[n:], c.current[at-c.start:])
	}
	return n, nil
}
