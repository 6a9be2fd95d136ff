package foldersync

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/serve/rest"
)

// server makes a folder's requests.
type server struct {
	*Folder
	http *http.Client
}

// errUnreachable is a failure that may pass.
var errUnreachable = errors.New("the server cannot be reached")

// request is one to an operation. An upload's content is opened anew for each try.
type request struct {
	*op.Operation
	id     uuid.UUID
	query  url.Values
	body   any
	upload func() (io.ReadCloser, error)
}

// call decodes the reply into out.
func (s server) call(ctx context.Context, asked request, out any) error {
	return s.stream(ctx, asked, func(reply io.Reader) error { return json.UnmarshalRead(reply, out) })
}

// stream waits out a rate limit, and tries a busy server a few more times. A request that got no answer is not sent again: the next round finds out what it did.
func (s server) stream(ctx context.Context, asked request, read func(io.Reader) error) error {
	const busyTries, longestPause = 5, 60
	for try := 1; ; try++ {
		pause, err := s.try(ctx, asked, read)
		if refused, isRefusal := errors.AsType[*fault.Error](err); pause == 0 || try >= busyTries && (!isRefusal || refused.Reply.Error != model.ErrorCodeRateLimited) {
			return err
		}
		if err := sleep(ctx, time.Duration(min(pause, longestPause))*time.Second); err != nil {
			return err
		}
	}
}

// try returns the seconds after which to try again, if the server has asked for that.
func (s server) try(ctx context.Context, asked request, read func(io.Reader) error) (pause int, err error) {
	// A connection that goes silent must end, while a large file may take as long as it needs.
	const silence = 90 * time.Second
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(silence, cancel)
	defer watchdog.Stop()
	alive := func(flow io.Reader) io.Reader { return io.TeeReader(flow, onWrite(func() { watchdog.Reset(silence) })) }
	var body io.Reader
	if asked.upload != nil {
		content, err := asked.upload()
		if err != nil {
			return 0, err
		}
		defer content.Close()
		body = alive(content)
	} else if asked.body != nil {
		encoded, _ := json.Marshal(asked.body) // its texts have been checked
		body = alive(bytes.NewReader(encoded))
	}
	address := strings.TrimSuffix(s.URL, "/") + rest.Prefix + strings.Replace(asked.Path, "{id}", asked.id.String(), 1) + "?" + asked.query.Encode()
	sent, err := http.NewRequestWithContext(ctx, asked.Method, address, body)
	if err != nil {
		return 0, err
	}
	if sent.Header.Set("Authorization", "Bearer "+s.Token); asked.body != nil {
		sent.Header.Set("Content-Type", "application/json")
	}
	if s.Workspace != "" {
		sent.Header.Set(op.WorkspaceHeader, s.Workspace)
	}
	s.step()
	reply, err := s.http.Do(sent)
	if err != nil {
		return 0, fmt.Errorf("%w: %w", errUnreachable, err)
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return refusalIn(reply)
	} else if err := read(alive(reply.Body)); err != nil {
		return 0, fmt.Errorf("%w: %w", errUnreachable, err)
	}
	return 0, nil
}

func refusalIn(reply *http.Response) (pause int, err error) {
	refused := &fault.Error{}
	isBeryls := json.UnmarshalRead(io.LimitReader(reply.Body, 1<<20), &refused.Reply) == nil && refused.Reply.Error != ""
	if reply.StatusCode == http.StatusTooManyRequests || reply.StatusCode == http.StatusServiceUnavailable {
		pause, _ = strconv.Atoi(reply.Header.Get("Retry-After"))
		pause = max(1, pause)
	}
	switch {
	case reply.StatusCode == http.StatusRequestEntityTooLarge && !isBeryls:
		return 0, fault.New(model.ErrorCodeTooLarge, "It is too large for a proxy in front of Beryl.")
	case reply.StatusCode >= http.StatusInternalServerError || !isBeryls:
		return pause, fmt.Errorf("%w: %s answers %s", errUnreachable, reply.Request.URL.Host, reply.Status)
	default:
		return pause, refused
	}
}

type onWrite func()

func (tell onWrite) Write(content []byte) (int, error) {
	tell()
	return len(content), nil
}

func sleep(ctx context.Context, span time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(span):
		return nil
	}
}
