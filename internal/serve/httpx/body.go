package httpx

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"

	"golang.org/x/sync/semaphore"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
)

// ReadBody returns a request's body, if it is within a limit.
func ReadBody(w http.ResponseWriter, r *http.Request, most limit.Limit) ([]byte, error) {
	if r.ContentLength == 0 {
		return nil, nil
	}
	var body bytes.Buffer
	_, err := body.ReadFrom(&rationedBody{Reader: limited(w, r, most), ctx: r.Context()})
	return body.Bytes(), err
}

// bodyRoom is for the requests that are held in memory at once, past the first bytes of each. Working on one takes some ten times its size.
var bodyRoom = semaphore.NewWeighted(int64(6 * limit.Request.Max))

// rationedBody takes room as bytes arrive, so a slow sender holds only what it has sent. It keeps that until the request ends.
type rationedBody struct {
	io.Reader
	ctx  context.Context
	read int
}

func (b *rationedBody) Read(into []byte) (int, error) {
	n, err := b.Reader.Read(into)
	if b.read += n; b.read > limit.OpenRequest.Max {
		if !bodyRoom.TryAcquire(int64(n)) {
			return 0, fault.Unavailable("Beryl has more large requests than it can take.")
		}
		context.AfterFunc(b.ctx, func() { bodyRoom.Release(int64(n)) })
	}
	return n, err
}

// CopyBody copies a request's body up to a limit.
func CopyBody(to io.Writer, w http.ResponseWriter, r *http.Request, most limit.Limit) (int64, error) {
	return io.Copy(to, limited(w, r, most))
}

func limited(w http.ResponseWriter, r *http.Request, most limit.Limit) io.Reader {
	return bodyReader{http.MaxBytesReader(w, r.Body, int64(most.Max)), r.ContentLength, most}
}

// bodyReader blames the sender for what goes wrong in reading, which io.Copy would mix up with writing.
type bodyReader struct {
	body     io.Reader
	declared int64
	most     limit.Limit
}

func (b bodyReader) Read(into []byte) (int, error) {
	if b.declared > int64(b.most.Max) { // not worth reading
		return 0, tooLarge(b.most)
	}
	n, err := b.body.Read(into)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		err = tooLarge(b.most)
	} else if err != nil && !errors.Is(err, io.EOF) {
		err = fault.New(model.ErrorCodeInvalidArgument, "The request's body was cut off, or came too slowly. Send it again.")
	}
	return n, err
}

func tooLarge(most limit.Limit) error { return fault.Over("", most, "Send less.") }
