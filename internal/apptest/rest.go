package apptest

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/op"
	"beryl/internal/serve/rest"
)

// Uploaded is the content of a file that Call uploads.
const Uploaded = "some bytes"

func (c *Client) callRoute(name string, args Args) Reply {
	c.t.Helper()
	switch name {
	case operation.ImportObsidian.ID:
		return c.Post(name, args, Zip(c.t, map[string]string{rand.Text() + ".md": Uploaded}))
	case operation.ImportTodoist.ID:
		return c.Post(name, args, []byte("TYPE,CONTENT\ntask,"+rand.Text()))
	}
	return c.Post(name, args, []byte(Uploaded))
}

// Post runs an operation that takes a body of bytes.
func (c *Client) Post(name string, args Args, content []byte) Reply {
	c.t.Helper()
	return c.route(name, args, bytes.NewReader(content))
}

// Upload stores a file, over REST whatever the client's transport.
func (c *Client) Upload(args Args, content io.Reader) model.File {
	c.t.Helper()
	return Decode[model.File](c.t, c.route(operation.FilesUpload.ID, args, content))
}

func (c *Client) route(name string, args Args, upload io.Reader) Reply {
	c.t.Helper()
	index := slices.IndexFunc(operation.All, func(candidate *op.Operation) bool { return candidate.ID == name })
	require.NotEqual(c.t, -1, index, "no operation is named %s", name)
	route := operation.All[index]

	path, others := rest.Prefix+route.Path, maps.Clone(args)
	for name, value := range args {
		if variable := "{" + name + "}"; strings.Contains(path, variable) {
			path = strings.Replace(path, variable, url.PathEscape(fmt.Sprint(value)), 1)
			delete(others, name)
		}
	}
	if route.Method != http.MethodGet && route.Upload == nil {
		body, err := json.Marshal(others)
		require.NoError(c.t, err)
		return c.Send(route.Method, path, bytes.NewReader(body))
	}
	query := url.Values{}
	for name, value := range others {
		if ids, isList := value.([]uuid.UUID); isList {
			query[name] = uuid.UUIDs(ids).Strings()
		} else if value != nil {
			query.Set(name, fmt.Sprint(value))
		}
	}
	if route.Upload == nil {
		upload = nil
	}
	return c.Send(route.Method, path+"?"+query.Encode(), upload, "Content-Type", "")
}
