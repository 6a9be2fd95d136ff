package httpx

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
)

// ServeFile sends content, or the part of it that Range asks for. The reply's type and ETag must be set.
func ServeFile(w http.ResponseWriter, r *http.Request, content io.ReadSeeker) {
	if strings.Contains(r.Header.Get("Range"), ",") { // each of many ranges could cost a query, and RFC 9110 lets them be ignored
		r = r.Clone(r.Context())
		r.Header.Del("Range")
	}
	http.ServeContent(&fileWriter{ResponseWriter: w, request: r}, r, "", time.Time{}, loggedReader{content, r.Context()})
}

// fileWriter puts net/http's refusals in the one error shape.
type fileWriter struct {
	http.ResponseWriter
	request *http.Request
	refused bool
}

func (w *fileWriter) WriteHeader(status int) {
	if w.refused = status >= http.StatusBadRequest; !w.refused {
		w.ResponseWriter.WriteHeader(status)
		return
	}
	w.Header().Del("Content-Disposition")
	w.Header().Set("Cache-Control", "no-store")
	WriteJSON(w.ResponseWriter, status, fault.Explain(w.request.Context(), fault.Refusal("The file has no such range, or fails the request's condition.")))
}

func (w *fileWriter) Write(content []byte) (int, error) {
	if w.refused {
		return len(content), nil
	}
	return w.ResponseWriter.Write(content)
}

// loggedReader logs a failure part-way, which the client sees as a reply that is shorter than its length.
type loggedReader struct {
	io.ReadSeeker
	ctx context.Context
}

func (r loggedReader) Read(into []byte) (int, error) {
	n, err := r.ReadSeeker.Read(into)
	if err != nil && !errors.Is(err, io.EOF) && r.ctx.Err() == nil {
		slog.WarnContext(r.ctx, "a download was cut short", observe.Cause(err))
	}
	return n, err
}
