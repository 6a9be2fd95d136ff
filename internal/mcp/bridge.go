package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"beryl/gen/limit"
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
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 2*limit.Request.Max) // so that the server can refuse one that is a little too long
	for lines.Scan() {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		sent, malformed := peek(lines.Bytes())
		var reply []byte
		if malformed != nil {
			reply = errorReply(nil, malformed)
		} else if reply = b.relay(ctx, sent, lines.Bytes()); sent.ID == nil || sent.Method == "" {
			continue
		}
		if _, err := fmt.Fprintf(out, "%s\n", reply); err != nil {
			return err
		}
	}
	return lines.Err()
}

func (b *Bridge) relay(ctx context.Context, sent message, line []byte) []byte {
	failed := func(format string, args ...any) []byte {
		return errorReply(sent.ID, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: fmt.Sprintf(format, args...)})
	}
	body, status, err := b.post(ctx, sent, line)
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
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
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
