package mcp

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryRevisionHasCallsThatAreAnsweredDirectly(t *testing.T) {
	t.Parallel()
	for _, revision := range append(slices.Clone(olderRevisions), newestRevision) {
		meta := "{}"
		if revision == newestRevision {
			meta = `{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
		}
		header := http.Header{"Mcp-Protocol-Version": {revision}, "Mcp-Method": {"tools/call"}, "Mcp-Name": {"notes_list"}}
		call := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"notes_list","_meta":` + meta + `}`
		assert.NotNil(t, readPlainCall(header, []byte(call+`}`)), revision)
		assert.Nil(t, readPlainCall(header, []byte(call+`,"unknown":1}`)), revision)
	}
}
