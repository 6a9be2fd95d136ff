// Package canvas edits Obsidian's .canvas files, whose format is JSON Canvas.
package canvas

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Repoint gives each card that shows a file the path that move returns for its own, and changes no other byte.
// What is not JSON stays as it is.
func Repoint(content []byte, move func(path string) string) []byte {
	var edited []byte
	copied := 0
	for tokens := jsontext.NewDecoder(bytes.NewReader(content)); ; {
		token, err := tokens.ReadToken()
		if errors.Is(err, io.EOF) {
			return append(edited, content[copied:]...)
		} else if err != nil {
			return content
		}
		const cardDepth = 3
		if _, read := tokens.StackIndex(tokens.StackDepth()); tokens.StackDepth() != cardDepth || read%2 == 0 || token.Kind() != '"' || token.String() != "file" {
			continue
		}
		var path string
		written, err := tokens.ReadValue()
		if err != nil || json.Unmarshal(written, &path) != nil || move(path) == path {
			continue
		}
		end := int(tokens.InputOffset())
		edited, _ = jsontext.AppendQuote(append(edited, content[copied:end-len(written)]...), move(path)) // a title is UTF-8
		copied = end
	}
}
