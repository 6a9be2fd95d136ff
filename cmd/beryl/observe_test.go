//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"regexp"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/feature/agenda"
	"beryl/internal/identity/account"
)

func (r *running) metrics(t *testing.T) string {
	address := regexp.MustCompile(`Metrics are at (http://[^/]+)`).FindStringSubmatch(r.greeting)[1]
	return string(apptest.NewClient(t, apptest.REST, address, "", "").Send(http.MethodGet, "/metrics", nil).Body)
}

func TestLogsAndMetricsNameRequestsAndQuoteNothing(t *testing.T) {
	const secret = "zqsecretqz"
	in := install(t)
	server := in.serve("--metrics-listen", "127.0.0.1:0")
	client := in.owner(server).Over(apptest.REST)
	created := client.Call("notes_create", args{"title": secret, "body": secret})
	client.Over(apptest.MCP).Refuses(model.ErrorCodeInvalidArgument, "", "notes_list", args{secret: 1})
	for _, path := range []string{"/api/v1/search?query=" + secret, "/" + secret, agenda.CalendarPrefix + secret, account.LinkPrefix + secret, "/p/" + secret} {
		client.Send(http.MethodGet, path, nil)
	}
	assert.Equal(t, http.StatusNotFound, client.Send(http.MethodGet, "/metrics", nil).Status)
	metrics := server.metrics(t)
	assert.Contains(t, metrics, `beryl_requests_total{name="notes_create",refusal="",status="201"} 1`)
	assert.Contains(t, metrics, `beryl_requests_total{name="mcp notes_list",refusal="invalid_argument",status="200"} 1`)
	assert.Contains(t, metrics, "beryl_database_calls_waiting")

	require.NoError(t, server.end(syscall.SIGTERM))
	log := <-server.log
	assert.NotRegexp(t, secret+"|"+client.Token, log+metrics)
	var line map[string]any
	require.NoError(t, json.Unmarshal([]byte(regexp.MustCompile(`.*`+created.Header.Get("X-Request-Id")+`.*`).FindString(log)), &line))
	assert.Subset(t, line, map[string]any{"name": "notes_create", "status": 201.0, "workspace_id": client.Workspace})
}

func TestTheProgramDescribesItself(t *testing.T) {
	in := install(t)
	assert.Regexp(t, `^beryl \S+ \(go`, in.run("version"))
	assert.Regexp(t, `(?s)Serving\n +serve .*Data\n +sync`, in.run())
	assert.Contains(t, in.run("completion", "bash"), "-C beryl")
	for line, offered := range map[string]string{"beryl import o": "obsidian", "beryl serve --rate": "--rate-limit"} {
		in.env = append(in.env, "COMP_LINE="+line)
		assert.Equal(t, offered, in.run())
	}
}
