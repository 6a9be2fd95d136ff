package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"beryl/internal/op"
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
	sent, malformed := peek(line)
	if malformed != nil {
		return errorReply(nil, malformed)
	}
	if reply := b.relay(ctx, sent, line); sent.ID != nil && sent.Method != "" {
		return reply
	}
	return nil
}

var eventData = regexp.MustCompile(`(?m)^data: (\{.*\})\r?$`)

func (b *Bridge) relay(ctx context.Context, sent message, line []byte) []byte {
	failed := func(format string, args ...any) []byte {
		return errorReply(sent.ID, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: fmt.Sprintf(format, args...)})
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
	return encode(json.RawMessage(body)) // on one line
}

func (b *Bridge) post(ctx context.Context, sent message, line []byte) (body []byte, status string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, b.URL, bytes.NewReader(line))
	if err != nil {
		return nil, "", err
	}
	for name, value := range map[string]string{
		"Authorization": "Bearer " + b.Token, op.WorkspaceHeader: b.Workspace, "Content-Type": "application/json",
		"Mcp-Protocol-Version": cmp.Or(sent.Params.Meta.Version, b.version),
		"Mcp-Method":           sent.Method, "Mcp-Name": forHeader(cmp.Or(sent.Params.Name, sent.Params.URI)),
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

// forHeader wraps what a header cannot hold, as the protocol says.
func forHeader(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "=?base64?" + base64.StdEncoding.EncodeToString([]byte(name)) + "?="
	}
	return name
}
