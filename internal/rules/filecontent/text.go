// Package filecontent reads what a file holds, for a model and for search. Any file may be hostile.
package filecontent

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"beryl/gen/limit"
)

// Text is what has been read from a file. If that is none or not all of it, Remark says why.
type Text struct{ Text, Remark string }

// TypeOf judges a file by its start, whatever its name or its sender says. It is empty for a kind that Beryl does not read.
func TypeOf(file *io.SectionReader) (string, error) {
	start, err := io.ReadAll(io.NewSectionReader(file, 0, 512))
	_, format, _ := image.DecodeConfig(bytes.NewReader(start))
	switch {
	case bytes.HasPrefix(start, []byte("%PDF-")):
		return "application/pdf", err
	case !bytes.Contains(start, []byte{0}), bytes.HasPrefix(start, []byte("\xff\xfe")), bytes.HasPrefix(start, []byte("\xfe\xff")):
		return "text/plain", err
	case format != "":
		return "image/" + format, err
	default:
		return "", err
	}
}

// IsPDF is true of a type whose text takes long to read.
func IsPDF(contentType string) bool { return contentType == "application/pdf" }

// ReadText fails only if the file's bytes cannot be had, or the context ends.
func ReadText(ctx context.Context, file *io.SectionReader) (read Text, err error) {
	contentType, err := TypeOf(file)
	switch {
	case err != nil:
	case IsPDF(contentType):
		read, err = readPDF(ctx, file)
	case strings.HasPrefix(contentType, "text/"):
		var text []byte
		text, err = io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), int64(limit.FileText.Max)+1))
		if read.Text = string(text); strings.ContainsRune(read.Text, utf8.RuneError) {
			read.Remark = "Some of its bytes are not UTF-8, and show as \uFFFD."
		}
	default:
		read.Remark = "Beryl reads no text from this kind of file."
	}
	if len(read.Text) > limit.FileText.Max {
		read = Text{read.Text[:limit.FileText.Max], fmt.Sprintf("Only its first %d MiB of text are read.", limit.FileText.Max>>20)}
	}
	read.Text = strings.ReplaceAll(strings.ToValidUTF8(read.Text, ""), "\x00", "")
	return read, err
}
