package server_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/limit"
	"beryl/internal/apptest"
	"beryl/internal/serve/server"
)

// begin sends the start of a request on a connection of its own.
func begin(t *testing.T, client *apptest.Client, line string, length int, body string) net.Conn {
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(client.URL, "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	require.NoError(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s", line, client.Token, length, body)
	return conn
}

// remainder is all that the server sends before it hangs up.
func remainder(t *testing.T, conn net.Conn) string {
	said, err := io.ReadAll(conn)
	require.NotErrorIs(t, err, os.ErrDeadlineExceeded)
	return string(said)
}

func TestSlowClientsAndOversizedBodiesAreDropped(t *testing.T) {
	t.Parallel()
	client := apptest.StartWith(t, server.Options{Patience: 500 * time.Millisecond}).NewUser("UTC").Client(apptest.REST)
	for _, line := range []string{"POST /api/v1/notes", "POST /mcp", "POST /api/v1/files?name=a", "POST /login"} {
		trickle := begin(t, client, line, 60_000, "{")
		go func() {
			for _, err := trickle.Write([]byte(" ")); err == nil; _, err = trickle.Write([]byte(" ")) {
				time.Sleep(50 * time.Millisecond)
			}
		}()
		assert.NotContains(t, remainder(t, trickle), "HTTP/1.1 2", line)
		assert.Contains(t, remainder(t, begin(t, client, line, 1<<30, "")), "HTTP/1.1 413", line)
	}
	for _, line := range []string{"POST /login", "POST /oauth/token"} {
		assert.Regexp(t, "^HTTP/1.1 4.*(?s:.*)64 KiB", remainder(t, begin(t, client, line, 1<<20, "")), "a stranger takes none of the room for large bodies")
	}
	assert.NotContains(t, remainder(t, begin(t, client, "POST /api/v1/nothing", 100, "")), "HTTP/1.1 2", "a body that no handler reads")
	assert.Zero(t, apptest.Query[int](t, `SELECT count(*) FROM files WHERE workspace_id = $1`, client.Workspace))
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	t.Parallel()
	const size = 32 << 20
	uploader := apptest.Owner(t, apptest.REST)
	file := uploader.Upload(args{"name": "a"}, bytes.NewReader(make([]byte, size)))

	ended := make(chan struct{})
	handler := server.New(apptest.Database(), server.Options{BaseURL: &url.URL{Scheme: "http", Host: "localhost"}, Patience: 100 * time.Millisecond})
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer close(ended)
		handler.ServeHTTP(w, r)
	}))
	defer web.Close()
	conn := begin(t, apptest.NewClient(t, apptest.REST, web.URL, uploader.Token, ""), "GET /api/v1/files/"+file.ID.String()+"/content", 0, "")
	<-ended
	assert.Less(t, len(remainder(t, conn)), size)
}

func TestASlowButSteadyReaderGetsAll(t *testing.T) {
	t.Parallel()
	const size = 12 << 20
	client := apptest.StartWith(t, server.Options{Patience: time.Second}).NewUser("UTC").Client(apptest.REST)
	file := client.Upload(args{"name": "a"}, bytes.NewReader(make([]byte, size)))
	reply, err := http.ReadResponse(bufio.NewReader(begin(t, client, "GET /api/v1/files/"+file.ID.String()+"/content", 0, "")), nil)
	require.NoError(t, err)
	defer reply.Body.Close()
	for range 20 { // longer than the patience, and too little for the kernel to take more
		_, err = io.CopyN(io.Discard, reply.Body, 32<<10)
		require.NoError(t, err)
		time.Sleep(100 * time.Millisecond)
	}
	_, err = io.Copy(io.Discard, reply.Body)
	assert.NoError(t, err)
}

// It takes all the room that there is, so it runs alone.
func TestLargeBodiesAreShedOnceTheyFillTheirRoom(t *testing.T) {
	client := apptest.Owner(t, apptest.REST)
	status := func() string {
		body := `{"title": "n"}` + strings.Repeat(" ", 1<<20)
		line, _ := bufio.NewReader(begin(t, client, "POST /api/v1/notes", len(body), body)).ReadString('\n')
		return line
	}
	var stalled []net.Conn
	for !strings.Contains(status(), "503") { // ever smaller ones fill what a refused one leaves
		require.Less(t, len(stalled), 100)
		size := max(limit.Request.Max>>(len(stalled)/5), 512<<10)
		stalled = append(stalled, begin(t, client, "POST /api/v1/notes", size, strings.Repeat(" ", size-1)))
	}
	client.Note("notes_create", args{"title": "a small one still goes through"})
	for _, conn := range stalled {
		require.NoError(t, conn.Close())
	}
	require.Eventually(t, func() bool { return strings.Contains(status(), "201") }, time.Minute, 10*time.Millisecond)
}
