package mcp

import (
	"encoding/base64"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/internal/serve/httpx"
)

// revisions are those of the protocol that Beryl speaks, newest first. The first is stateless: it has no
// handshake, and each request names its revision and repeats its method in headers.
var revisions = []string{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"}

const (
	revisionHeader = "Mcp-Protocol-Version"
	methodHeader   = "Mcp-Method"
	nameHeader     = "Mcp-Name"
)

func (m message) isStateless() bool { return m.Params.Meta.Revision == revisions[0] }

// checkHeaders refuses a message whose revision is unknown, or whose headers say something else than its body.
func (m message) checkHeaders(header http.Header) *jsonrpc.Error {
	revision, inBody := header.Get(revisionHeader), m.Params.Meta.Revision
	mismatch := func(name string) *jsonrpc.Error {
		return refusal(sdk.CodeHeaderMismatch, "The header %s is missing, or does not match the body.", name)
	}
	switch {
	case inBody != "" && inBody != revision:
		return mismatch(revisionHeader)
	case revision != "" && !slices.Contains(revisions, revision):
		unknown := refusal(sdk.CodeUnsupportedProtocolVersion, "Beryl does not speak this revision of the protocol.")
		unknown.Data = httpx.Encode(sdk.UnsupportedProtocolVersionData{Supported: revisions, Requested: revision})
		return unknown
	case revision != revisions[0] || !m.isRequest():
		return nil
	case inBody == "" || m.Params.Meta.Capabilities.Kind() != '{':
		return refusal(jsonrpc.CodeInvalidParams, "_meta needs %s and %s.", sdk.MetaKeyProtocolVersion, sdk.MetaKeyClientCapabilities)
	case !slices.Equal(header.Values(methodHeader), []string{m.Method}):
		return mismatch(methodHeader)
	case methods[m.Method].namesOne && (len(header.Values(nameHeader)) != 1 || fromHeader(header.Get(nameHeader)) != m.subject()):
		return mismatch(nameHeader)
	}
	return nil
}

// subject is the tool, prompt or resource that a request is about.
func (m message) subject() string {
	if m.Method == "resources/read" {
		return m.Params.URI
	}
	return m.Params.Name
}

// statusOf is always 200 for older clients, which take any other status for a broken connection.
func (m message) statusOf(refused *jsonrpc.Error) int {
	switch {
	case m.isStateless() && refused.Code == jsonrpc.CodeMethodNotFound:
		return http.StatusNotFound
	case m.isStateless() && refused.Code == jsonrpc.CodeInvalidParams:
		return http.StatusBadRequest
	default:
		return http.StatusOK
	}
}

// What a header cannot hold goes in it as Base64, between these.
const encodedPrefix, encodedSuffix = "=?base64?", "?="

func forHeader(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return encodedPrefix + base64.StdEncoding.EncodeToString([]byte(name)) + encodedSuffix
	}
	return name
}

func fromHeader(value string) string {
	encoded, hasPrefix := strings.CutPrefix(value, encodedPrefix)
	encoded, hasSuffix := strings.CutSuffix(encoded, encodedSuffix)
	if name, err := base64.StdEncoding.DecodeString(encoded); hasPrefix && hasSuffix && err == nil {
		return string(name)
	}
	return value
}
