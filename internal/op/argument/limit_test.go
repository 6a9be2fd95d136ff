package argument_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func numbered(format string, count int) []string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return items
}

// The figures are written out, so that a slip in the spec's table of limits fails here.
func TestLimitsAdmitTheirFigureAndNoMore(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		for _, limit := range []struct {
			field string
			most  int
			code  model.ErrorCode
			value func(size int) any
		}{
			{"title", 500, model.ErrorCodeLimitExceeded, func(size int) any { return strings.Repeat("𝄞", size) }},
			{"body", 5 << 20, model.ErrorCodeTooLarge, func(size int) any { return strings.Repeat("a", size) }},
			{"tags", 200, model.ErrorCodeLimitExceeded, func(size int) any { return numbered("t%d", size) }},
			{"body", 200, model.ErrorCodeLimitExceeded, func(size int) any { return strings.Join(numbered("#t%d", size), " ") }},
			{"body", 10_000, model.ErrorCodeLimitExceeded, func(size int) any { return strings.Join(numbered("[[n%d]]", size), "\n") }},
		} {
			client.Note("notes_create", args{"title": "at the limit", limit.field: limit.value(limit.most)})
			refusal := client.Refuses(limit.code, limit.field, "notes_create", args{"title": "past it", limit.field: limit.value(limit.most + 1)})
			assert.Equal(t, &limit.most, refusal.Limit)
		}
		client.Refuses(model.ErrorCodeLimitExceeded, "name", "create_project", args{"name": strings.Repeat("x", 501)})
		client.Refuses(model.ErrorCodeLimitExceeded, "duration_minutes", "tasks_create", args{"title": "t", "duration_minutes": 1e30})
	})
}

func TestARequestPastTheLimitIsRefused(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	for _, path := range []string{"/mcp", "/api/v1/notes"} {
		// Expect keeps the client from still writing when the server has answered and hung up.
		reply := client.Send(http.MethodPost, path, strings.NewReader(strings.Repeat(" ", 8<<20+1)), "Expect", "100-continue")
		assert.Equal(t, http.StatusRequestEntityTooLarge, reply.Status)
		assert.Contains(t, apptest.Refusal(t, reply).Message, "8 MiB")
	}
}
