package mcp

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/internal/serve/httpx"
)

// object is a JSON object that is put together by hand.
type object = map[string]any

// message is a JSON-RPC message, with the parameters of every method that Beryl has.
type message struct {
	JSONRPC string         `json:"jsonrpc"`
	ID      jsontext.Value `json:"id"`
	Method  string         `json:"method"`
	Params  params         `json:"-"`
	// badParams is set if a parameter has the wrong type.
	badParams error
}

type params struct {
	Name            string                     `json:"name"`
	URI             string                     `json:"uri"`
	Arguments       jsontext.Value             `json:"arguments"`
	Cursor          string                     `json:"cursor"`
	ProtocolVersion string                     `json:"protocolVersion"`
	Ref             *sdk.CompleteReference     `json:"ref"`
	Argument        sdk.CompleteParamsArgument `json:"argument"`
	Notifications   object                     `json:"notifications"`
	Meta            struct {
		Revision     string         `json:"io.modelcontextprotocol/protocolVersion"`
		Capabilities jsontext.Value `json:"io.modelcontextprotocol/clientCapabilities"`
	} `json:"_meta"`
}

// leniently leaves what is wrong inside a tool's arguments for the tool to name.
var leniently = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

func readMessage(body []byte) (message, *jsonrpc.Error) {
	var sent struct {
		message
		RawParams jsontext.Value `json:"params"`
	}
	err := json.Unmarshal(body, &sent, leniently)
	if kind := sent.ID.Kind(); sent.ID != nil && kind != '"' && kind != '0' {
		return message{}, refusal(jsonrpc.CodeInvalidRequest, "id must be a string or a number.")
	}
	switch {
	case err != nil && !jsontext.Value(body).IsValid(leniently):
		return message{}, refusal(jsonrpc.CodeParseError, "The body is not valid JSON.")
	case err != nil, sent.JSONRPC != "2.0":
		return sent.message, refusal(jsonrpc.CodeInvalidRequest, "Send one JSON-RPC 2.0 message in each request, not a batch.")
	case sent.ID == nil && !strings.HasPrefix(sent.Method, "notifications/"):
		return sent.message, refusal(jsonrpc.CodeInvalidRequest, "A request needs an id.")
	case sent.RawParams != nil:
		sent.badParams = json.Unmarshal(sent.RawParams, &sent.Params, leniently)
	}
	return sent.message, nil
}

// isRequest is false of a notification and of a response, which get no answer.
func (m message) isRequest() bool { return m.ID != nil && m.Method != "" }

func refusal(code int64, format string, args ...any) *jsonrpc.Error {
	return &jsonrpc.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func errorReply(id jsontext.Value, refused *jsonrpc.Error) []byte {
	return httpx.Encode(object{"jsonrpc": "2.0", "id": id, "error": refused})
}

// reply wraps a result, which is an object, and adds to it what the message's revision asks for.
// It splices bytes, so that a long result is not encoded again.
func (m message) reply(result []byte, meta object) []byte {
	reply := slices.Concat([]byte(`{"jsonrpc":"2.0","id":`), m.ID, []byte(`,"result":`), result[:len(result)-1])
	if m.isStateless() {
		all := object{sdk.MetaKeyServerInfo: implementation}
		maps.Copy(all, meta)
		if len(result) > len("{}") {
			reply = append(reply, ',')
		}
		reply = fmt.Appendf(reply, `"resultType":"complete","_meta":%s`, httpx.Encode(all))
	}
	return append(reply, "}}"...)
}
