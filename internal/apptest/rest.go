package apptest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/op"
	"beryl/internal/rest"
)

// Uploaded is the content of a file that Call uploads.
const Uploaded = "some bytes"

func (c *Client) callRoute(name string, args Args) Reply {
	c.t.Helper()
	return c.route(name, args, strings.NewReader(Uploaded))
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
	if route.Method != http.MethodGet && !route.Upload {
		body, err := json.Marshal(others)
		require.NoError(c.t, err)
		return c.Send(route.Method, path, bytes.NewReader(body))
	}
	query := url.Values{}
	for name, value := range others {
		if value != nil {
			query.Set(name, fmt.Sprint(value))
		}
	}
	if !route.Upload {
		upload = nil
	}
	return c.Send(route.Method, path+"?"+query.Encode(), upload, "Content-Type", "")
}
