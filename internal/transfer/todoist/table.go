package todoist

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
)

// row is a line of a table, with its cells by their columns' names.
type row struct {
	line  int
	cells map[string]string
}

// readTable returns the rows below the header that are not blank.
func readTable(content io.Reader) (rows []row, err error) {
	decoded, err := io.ReadAll(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, refusal("It cannot be read: %v.", err)
	} else if !utf8.Valid(decoded) || bytes.ContainsRune(decoded, 0) {
		return nil, refusal("It is not UTF-8 text, nor UTF-16 with a byte-order mark. Save it as CSV UTF-8.")
	}
	text, above := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded)), 0
	for line := range strings.Lines(text) {
		if separator, isHeader := separatorOf(line); isHeader {
			return readRows(text, separator, above)
		}
		text, above = text[len(line):], above+1
	}
	return nil, refusal("It has no header row with the columns TYPE and CONTENT, so it is not a CSV from Todoist.")
}

func refusal(format string, args ...any) error {
	return fault.New(model.ErrorCodeInvalidArgument, format, args...)
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

func columnsOf(header []string) []string {
	for i, name := range header {
		header[i] = strings.Join(strings.Fields(strings.ToUpper(name)), "_")
	}
	return header
}

func separatorOf(line string) (separator rune, isHeader bool) {
	if !strings.Contains(strings.ToUpper(line), "TYPE") {
		return 0, false
	}
	for _, separator := range ",;\t|" {
		header, _ := newReader(line, separator).Read() // a line that cannot be read is no header
		if columns := columnsOf(header); slices.Contains(columns, "TYPE") && slices.Contains(columns, "CONTENT") {
			return separator, true
		}
	}
	return 0, false
}

// readRows takes text from its header on, and how many lines were above that.
func readRows(text string, separator rune, above int) (rows []row, err error) {
	reader := newReader(text, separator)
	header, _ := reader.Read() // separatorOf has read it
	columns := columnsOf(header)
	for {
		cells, err := reader.Read()
		if broken, is := errors.AsType[*csv.ParseError](err); is {
			return nil, refusal("Line %d is not valid CSV: %v. Mend it, or export again.", above+broken.StartLine, broken.Err)
		} else if err != nil {
			return rows, nil //nolint:nilerr // the end
		}
		line, _ := reader.FieldPos(0)
		next := row{above + line, map[string]string{}}
		for i, cell := range cells {
			if cell = strings.TrimSpace(cell); cell == "" {
				continue
			}
			name := fmt.Sprint("Column ", i+1)
			if i < len(columns) && columns[i] != "" && next.cells[columns[i]] == "" {
				name = columns[i]
			}
			next.cells[name] = cell
		}
		if len(next.cells) > 0 {
			rows = append(rows, next)
		}
		if len(rows) > limit.Rows.Max {
			return nil, fault.Over("", limit.Rows, "Split it.")
		}
	}
}
