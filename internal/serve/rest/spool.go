package rest

import (
	"crypto/sha256"
	"io"
	"net/http"
	"os"
	"strings"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/serve/httpx"
)

// scratch is a temporary file, which keeps a slow client from holding a transaction. Close removes it.
type scratch struct {
	*os.File
	unlinked bool
}

func newScratch() (scratch, error) {
	file, err := os.CreateTemp("", "beryl-")
	if err != nil {
		return scratch{}, err
	}
	// Where an open file can be unlinked, not even a crash leaves it behind.
	return scratch{file, os.Remove(file.Name()) == nil}, nil
}

func (s scratch) Close() error {
	if err := s.File.Close(); s.unlinked {
		return err
	}
	return os.Remove(s.Name())
}

type upload struct {
	io.Closer
	content *io.SectionReader
	digest  []byte
	// mediaType is the one that the sender gave, if any.
	mediaType string
}

// spool copies a request's body to a scratch file.
func spool(w http.ResponseWriter, r *http.Request, most limit.Limit) (upload, error) {
	if strings.HasPrefix(strings.ToLower(r.Header.Get("Content-Type")), "multipart/form-data") {
		return upload{}, fault.New(model.ErrorCodeInvalidArgument,
			"Send the file's bytes as the whole body, not as a form: with curl, --data-binary @FILE in place of -F.")
	}
	file, err := newScratch()
	if err != nil {
		return upload{}, err
	}
	digest := sha256.New()
	size, err := httpx.CopyBody(io.MultiWriter(file, digest), w, r, most)
	if err != nil {
		_ = file.Close()
		return upload{}, err
	}
	return upload{file, io.NewSectionReader(file, 0, size), digest.Sum(nil), r.Header.Get("Content-Type")}, nil
}
