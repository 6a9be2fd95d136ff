package server

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"time"

	"beryl/internal/base/observe"
)

// watched gives each request an id, logs and counts it, and drops a client that is too slow.
func watched(patience time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, request := observe.Begin(r.Context())
		r = r.WithContext(ctx)
		w.Header().Set("X-Request-Id", request.ID)
		reply := &pacedWriter{ResponseWriter: w, patience: patience, hasLeft: func() bool { return ctx.Err() != nil }}
		start := time.Now()
		if r.ContentLength != 0 {
			r.Body = &pacedBody{ReadCloser: r.Body, control: http.NewResponseController(w), patience: patience}
			_ = http.NewResponseController(w).SetReadDeadline(start.Add(patience)) // also if the handler leaves the body to net/http
		}
		defer func() {
			request.Name = cmp.Or(request.Name, "other")
			if reply.hasLeft() && !reply.delivered { // whatever failed then is no outage
				const clientLeft = 499
				reply.status, request.Refusal = clientLeft, ""
			}
			request.End(ctx, cmp.Or(reply.status, http.StatusOK), time.Since(start))
		}()
		next.ServeHTTP(reply, r)
	})
}

// named has a route's requests go by its pattern, unless its handler knows better.
func named(routes *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		routes.ServeHTTP(w, r)
		request := observe.Of(r.Context())
		request.Name = cmp.Or(request.Name, r.Pattern)
	})
}

// stride is how many bytes a client must send or take within the server's patience.
const stride = 64 << 10

type pacedBody struct {
	io.ReadCloser
	control  *http.ResponseController
	patience time.Duration
	// owed is what is left of the current stride.
	owed  int
	ended bool
}

func (b *pacedBody) Read(into []byte) (int, error) {
	if b.owed <= 0 && !b.ended { // once the body has ended, a deadline would cancel the request
		b.owed = stride
		_ = b.control.SetReadDeadline(time.Now().Add(b.patience))
	}
	n, err := b.ReadCloser.Read(into)
	b.owed, b.ended = b.owed-n, err != nil
	return n, err
}

type pacedWriter struct {
	http.ResponseWriter
	patience time.Duration
	deadline time.Time
	status   int
	hasLeft  func() bool
	// delivered is true if the client was there for the last write. It may hang up as soon as it has that.
	delivered bool
}

func (w *pacedWriter) WriteHeader(status int) {
	if w.status == 0 { // a panic may follow the header
		w.status = status
		w.ResponseWriter.WriteHeader(status)
	}
}

func (w *pacedWriter) Write(content []byte) (written int, err error) {
	for part := range slices.Chunk(content, stride) {
		// Time that is not used carries over, since the kernel takes megabytes at once and then nothing for long.
		const mostSaved = 8
		w.deadline = time.Now().Add(min(max(0, time.Until(w.deadline))+w.patience, mostSaved*w.patience))
		_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(w.deadline)
		w.delivered = !w.hasLeft()
		n, err := w.ResponseWriter.Write(part)
		if written += n; err != nil {
			w.delivered = false
			return written, err
		}
	}
	return written, nil
}

func (w *pacedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
