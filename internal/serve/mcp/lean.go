package mcp

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// lean returns a reply without some fields, and without the empty ones inside its records. Its own empty fields stay.
func lean(reply []byte, omit []string) []byte {
	w := leanWriter{from: jsontext.NewDecoder(bytes.NewBuffer(reply), jsontext.AllowDuplicateNames(true)), out: make([]byte, 0, len(reply)), omit: omit}
	w.copyValue()
	return w.out
}

// leanWriter ignores errors, since what it reads has just been encoded.
type leanWriter struct {
	from *jsontext.Decoder
	out  []byte
	omit []string
}

func (w *leanWriter) copyWhole() {
	value, _ := w.from.ReadValue()
	w.out = append(w.out, value...)
}

func (w *leanWriter) copyValue() {
	opening := byte(w.from.PeekKind())
	closing, copyMember := byte(']'), w.copyItem
	if opening == '{' {
		closing, copyMember = '}', w.copyField
	} else if opening != '[' {
		w.copyWhole()
		return
	}
	_, _ = w.from.ReadToken()
	for w.out = append(w.out, opening); byte(w.from.PeekKind()) != closing && w.from.PeekKind() != 0; {
		copyMember()
	}
	_, _ = w.from.ReadToken()
	w.out = append(bytes.TrimSuffix(w.out, []byte(",")), closing)
}

func (w *leanWriter) copyItem() {
	w.copyValue()
	w.out = append(w.out, ',')
}

func (w *leanWriter) copyField() {
	start, isInRecord := len(w.out), w.from.StackDepth() > 1
	w.copyWhole()
	name := w.out[start+1 : len(w.out)-1]
	w.out = append(w.out, ':')
	valueAt := len(w.out)
	if isInRecord && string(name) == "properties" { // they are the user's own
		w.copyWhole()
	} else {
		w.copyValue()
	}
	isOmitted := slices.ContainsFunc(w.omit, func(omitted string) bool { return omitted == string(name) })
	if isOmitted || isInRecord && isEmpty(name, w.out[valueAt:]) {
		w.out = w.out[:start]
	} else {
		w.out = append(w.out, ',')
	}
}

func isEmpty(name, value []byte) bool {
	switch string(value) {
	case "null", `""`, "[]", "{}":
		return true
	default:
		return string(value) == "0" && string(name) == "priority"
	}
}
