package manifest

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
)

// List writes a JSON list with a line for each item. Close reports what went wrong.
type List struct {
	out       *bufio.Writer
	separator string
	err       error
}

// NewList starts a list.
func NewList(to io.Writer) *List {
	list := &List{out: bufio.NewWriter(to)}
	fmt.Fprint(list.out, "[")
	return list
}

// Add writes an item.
func (l *List) Add(item any) {
	encoded, err := json.Marshal(item)
	fmt.Fprintf(l.out, "%s\n  %s", l.separator, encoded)
	l.separator, l.err = ",", cmp.Or(l.err, err)
}

// Close ends the list.
func (l *List) Close() error {
	fmt.Fprint(l.out, "\n]\n")
	return cmp.Or(l.err, l.out.Flush())
}
