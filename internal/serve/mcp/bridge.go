package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"beryl/internal/op"
	"beryl/internal/serve/httpx"
)

// Bridge carries MCP over stdio to a server's endpoint. The server keeps no session and sends
// nothing unasked, so each line is one POST, and they go in order.
type Bridge struct {
	URL, Token, Workspace string
	// version is the one that a handshake settled on.
	version string
}

// Run ends with its input. A call that fails gets an error, and the next is tried.
func (b *Bridge) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	for lines := bufio.NewReader(in); ; {
		line, err := lines.ReadBytes('\n')
		if reply := b.answer(ctx, line); reply != nil {
			if _, err := fmt.Fprintf(out, "%s\n", reply); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// answer returns nil for a line that gets no reply.
func (b *Bridge) answer(ctx context.Context, line []byte) []byte {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	sent, malformed := readMessage(line)
	if malformed != nil {
		return errorReply(sent.ID, malformed)
	}
	if reply := b.relay(ctx, sent, line); sent.isRequest() {
		return reply
	}
	return nil
}

var eventData = regexp.MustCompile(`(?m)^data: (\{.*\})\r?$`)

func (b *Bridge) relay(ctx context.Context, sent message, line []byte) []byte {
	failed := func(format string, args ...any) []byte {
		return errorReply(sent.ID, refusal(jsonrpc.CodeInternalError, format, args...))
	}
	body, status, err := b.post(ctx, sent, line)
	if events := eventData.FindAllSubmatch(body, -1); events != nil { // subscriptions/listen, whose stream ends at once
		var messages [][]byte
		for _, event := range events {
			messages = append(messages, event[1])
		}
		return bytes.Join(messages, []byte("\n"))
	}
	var answer struct {
		JSONRPC, Message string
		Result           struct{ ProtocolVersion string }
	}
	switch {
	case err != nil:
		return failed("Beryl cannot be reached: %v", err)
	case json.Unmarshal(body, &answer) != nil || answer.JSONRPC == "":
		return failed("%s answered %s. %s", b.URL, status, answer.Message)
	case sent.Method == "initialize":
		b.version = answer.Result.ProtocolVersion
	}
	return httpx.Encode(json.RawMessage(body)) // on one line
}

func (b *Bridge) post(ctx context.Context, sent message, line []byte) (body []byte, status string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, b.URL, bytes.NewReader(line))
	if err != nil {
		return nil, "", err
	}
	for name, value := range map[string]string{
		"Authorization": "Bearer " + b.Token, op.WorkspaceHeader: b.Workspace, "Content-Type": "application/json",
		revisionHeader: cmp.Or(sent.Params.Meta.Revision, b.version), methodHeader: sent.Method, nameHeader: forHeader(sent.subject()),
	} {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	// A redirect would turn the POST into a GET, and could lead the token elsewhere.
	client := http.Client{Timeout: 5 * time.Minute, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, "", err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	return body, response.Status, err
}
