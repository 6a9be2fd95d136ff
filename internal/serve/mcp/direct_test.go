package mcp_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

// A member that the protocol does not know is what sends a call to the SDK.
func TestACallGetsTheSameAnswerDirectlyAsFromTheSDK(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	note := owner.Note("notes_create", apptest.Args{"title": "<é> \u2028", "body": "\"\\\n"})
	client := owner.User.Client(apptest.REST, model.ScopeReadNotes)
	const newest = `{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":%s}`
	for _, revision := range []string{"", "2025-06-18", "2025-11-25", "2026-07-28", "1999-01-01"} {
		for _, meta := range []string{`{"progressToken":1}`, fmt.Sprintf(newest, "{}"), fmt.Sprintf(newest, "1")} {
			for _, call := range [][3]string{
				{"notes_get", "notes_get", `{"id":"` + note.ID.String() + `"}`}, {"notes_get", "notes_get", "null"}, {"notes_list", "notes_get", "{}"}, {"tasks_list", "tasks_list", "{}"},
			} {
				answer := func(more string) (int, string) {
					body := fmt.Sprintf(`{"jsonrpc":"2.0","id":"a"%s,"method":"tools/call","params":{"name":%q,"arguments":%s,"_meta":%s}}`, more, call[0], call[2], meta)
					reply := client.Send(http.MethodPost, "/mcp", strings.NewReader(body), "Mcp-Protocol-Version", revision, "Mcp-Method", "tools/call", "Mcp-Name", call[1])
					return reply.Status, regexp.MustCompile(`\d\d:\d\d:\d\d\.\d+`).ReplaceAllString(string(reply.Body), "")
				}
				status, direct := answer("")
				wantedStatus, wanted := answer(`,"unknown":1`)
				assert.Equal(t, wantedStatus, status, "%s %s %v", revision, meta, call)
				assert.JSONEq(t, wanted, direct)
			}
		}
	}
}
