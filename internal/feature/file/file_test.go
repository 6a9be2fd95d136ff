package file_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"mime"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func noise(size int64) io.Reader { return io.LimitReader(rand.NewChaCha8([32]byte{}), size) }

func TestContentComesBackByteForByte(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	for _, size := range []int64{0, 1, 1 << 20, 2<<20 + 1} {
		content, err := io.ReadAll(noise(size))
		require.NoError(t, err)
		file := client.Upload(args{"name": "data.png"}, noise(size))
		assert.Equal(t, []any{int(size), fmt.Sprintf("%x", sha256.Sum256(content)), "image/png"}, []any{file.Size, file.Sha256, file.ContentType})
		assert.True(t, bytes.Equal(content, client.Call("files_download", args{"id": file.ID}).Body), size)
	}
}

func TestAnUploadNeverRunsAsAPage(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	for _, name := range []string{"page.html", "drawing.svg", `a"; filename=b.html`, "résumé 会議.pdf"} {
		file := client.Upload(args{"name": name}, strings.NewReader("<script>alert(1)</script>"))
		header := client.Call("files_download", args{"id": file.ID}).Header

		disposition, params, err := mime.ParseMediaType(header.Get("Content-Disposition"))
		require.NoError(t, err)
		assert.Equal(t, []string{"attachment", name}, []string{disposition, params["filename"]})
		assert.Equal(t, "nosniff", header.Get("X-Content-Type-Options"))
		assert.Contains(t, header.Get("Content-Security-Policy"), "sandbox;")
	}
}

func TestTheTypeComesFromTheHeaderOrElseTheName(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	for _, test := range []struct{ name, header, want string }{
		{"photo", "image/webp", "image/webp"},
		{"a.pdf", "application/x-www-form-urlencoded", "application/pdf"},
		{"a.PNG", "application/octet-stream", "image/png"},
		{"unknown", "not a type", "application/octet-stream"},
	} {
		reply := client.Send(http.MethodPost, "/api/v1/files?name="+test.name, strings.NewReader("a=b"), "Content-Type", test.header)
		file := apptest.Decode[model.File](t, reply)
		assert.Equal(t, []any{test.want, 3}, []any{file.ContentType, file.Size})
	}
}

func TestBadUploadsAreRefused(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	for _, name := range []string{"", "../x", `a\b`, "..", "a\r\nb"} {
		client.Refuses(model.ErrorCodeInvalidArgument, "name", "files_upload", args{"name": name})
	}
	form := client.Send(http.MethodPost, "/api/v1/files?name=a", strings.NewReader("--b"), "Content-Type", "multipart/form-data; boundary=b")
	assert.Contains(t, apptest.Refusal(t, form).Message, "--data-binary")

	// The length is not declared, so the limit has to be found while streaming.
	tooLarge := client.Send(http.MethodPost, "/api/v1/files?name=a", noise(100<<20+1))
	assert.Equal(t, http.StatusRequestEntityTooLarge, tooLarge.Status)
	assert.Contains(t, apptest.Refusal(t, tooLarge).Message, "100 MiB")
	assert.Zero(t, apptest.Do[model.FileList](client, "files_list", nil).Count)
}

func TestADeletedFileIsGone(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	oldest, deleted := client.Upload(args{"name": "a"}, noise(1)), client.Upload(args{"name": "b"}, noise(1))
	client.Upload(args{"name": "c"}, noise(1))
	apptest.Do[model.File](client, "files_delete", args{"id": deleted.ID})

	for _, operation := range []string{"files_get", "files_download", "files_delete"} {
		client.Refuses(model.ErrorCodeNotFound, "id", operation, args{"id": deleted.ID})
	}
	first := apptest.Do[model.FileList](client, "files_list", args{"limit": 1})
	assert.Equal(t, []model.File{oldest}, apptest.Do[model.FileList](client, "files_list", args{"cursor": *first.NextCursor}).Files)
}

func TestAPartOfAFileCanBeAskedFor(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	content, err := io.ReadAll(noise(3 << 20))
	require.NoError(t, err)
	path := "/v1/files/" + client.Upload(args{"name": "film.mp4"}, bytes.NewReader(content)).ID.String() + "/content"
	const across = "bytes=2097150-2097153"
	for _, part := range []apptest.Reply{
		client.Send(http.MethodGet, "/api"+path, nil, "Range", across), client.SignIn().Get(client.URL+"/app/api"+path, "Range", across),
	} {
		assert.Equal(t, []any{http.StatusPartialContent, "bytes 2097150-2097153/3145728", content[2097150:2097154]}, []any{part.Status, part.Header.Get("Content-Range"), part.Body})
		assert.Contains(t, part.Header.Get("Content-Disposition"), "attachment")
	}
	assert.Equal(t, http.StatusRequestedRangeNotSatisfiable, client.Send(http.MethodGet, "/api"+path, nil, "Range", "bytes=9999999-").Status)
	assert.Len(t, client.Send(http.MethodGet, "/api"+path, nil, "Range", across, "If-Range", `"another"`).Body, len(content))
}

func TestATakenNameIsNumbered(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	one, other := client.Note("notes_create", args{"title": "One"}).ID, client.Note("notes_create", args{"title": "Other"}).ID
	names := make([]string, 3)
	var uploads sync.WaitGroup
	for i := range names {
		uploads.Go(func() { names[i] = client.Upload(args{"name": "shot.png", "parent_id": one}, noise(1)).Name })
	}
	uploads.Wait()
	assert.ElementsMatch(t, []string{"shot.png", "shot 1.png", "shot 2.png"}, names)
	assert.Equal(t, "Shot 3.PNG", client.Upload(args{"name": "Shot.PNG", "parent_id": other, "unique_name": true}, noise(1)).Name)
	assert.Equal(t, "shot.png", client.Upload(args{"name": "shot.png", "parent_id": other}, noise(1)).Name)
}
