package mcp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/argument"
	"beryl/internal/op/paging"
)

// room is the bytes that a reply may take. Clients refuse 25,000 tokens, and JSON that is full of ids
// has little over two bytes to a token.
const room = 50_000

// cut is how many bytes of each text and how many items of each list are kept.
type cut struct{ text, items int }

var (
	mildCuts = []cut{{44_000, math.MaxInt}, {16_000, 400}, {4_000, 200}, {1_000, 100}, {500, 75}, {500, 50}, {300, 30}, {300, 20}}
	allCuts  = append(slices.Clip(mildCuts), cut{200, 10}, cut{200, 5}, cut{200, 2}, cut{200, 1})
)

type fitted struct {
	reply []byte
	// omitted says what was cut, if anything.
	omitted string
}

// fitPage makes a call and fits its reply. A list with no limit gets a shorter page before it gets a
// harsh cut, and one with a large limit gets room to match.
func fitPage(operation *op.Operation, values argument.Values, call func() ([]byte, error)) (fitted, error) {
	reply, err := call()
	if err != nil || len(reply) <= room {
		return fitted{reply: reply}, err
	}
	if asked, err := strconv.Atoi(fmt.Sprint(values["limit"])); err == nil {
		return fit(reply, room*max(asked, paging.DefaultSize)/paging.DefaultSize, allCuts), nil
	}
	for size := paging.DefaultSize / 2; size > 0 && operation.Input.Fields["limit"] != nil; size /= 2 {
		if mild := fit(reply, room, mildCuts); len(mild.reply) <= room {
			return mild, nil
		}
		values["limit"] = size
		if reply, err = call(); err != nil {
			return fitted{}, err
		}
	}
	return fit(reply, room, allCuts), nil
}

// fit makes the mildest of some cuts that leaves a reply within a size, or else the last.
func fit(reply []byte, size int, cuts []cut) fitted {
	if len(reply) <= size {
		return fitted{reply: reply}
	}
	var counted struct{ Count *int }
	_ = json.Unmarshal(reply, &counted) // it is a reply, so an object
	var shorter fitted
	for _, each := range cuts {
		if shorter = each.apply(reply, counted.Count != nil); len(shorter.reply) <= size {
			break
		}
	}
	return shorter
}

// pagedText is cut into pages by the operation, which says where the next one starts.
const pagedText = "/note/body"

// apply leaves the items of a counted list all there, since its cursor goes on from the last.
func (c cut) apply(reply []byte, counted bool) fitted {
	var out bytes.Buffer
	from, to, places := jsontext.NewDecoder(bytes.NewReader(reply)), jsontext.NewEncoder(&out), map[string]bool{}
	for {
		depth := from.StackDepth()
		if in, length := from.StackIndex(depth); in == '[' && length >= int64(c.items) && from.PeekKind() != ']' && (!counted || depth > 2) {
			_ = from.SkipValue()
			places[fmt.Sprintf("%s (first %d)", place(from.StackPointer()), c.items)] = true
			continue
		}
		token, err := from.ReadToken()
		if err != nil { // the end
			return fitted{bytes.TrimSpace(out.Bytes()), describeCuts(places)}
		}
		if token.Kind() == '"' {
			if text := token.String(); len(text) > c.text && from.StackPointer() != pagedText && from.StackPointer() != "/message" {
				kept := strings.ToValidUTF8(text[:c.text], "")
				token, places[place(from.StackPointer())] = jsontext.String(kept+optional.CutMark(len(text)-len(kept))), true
			}
		}
		_ = to.WriteToken(token) // it was valid where it came from
	}
}

var indexes = regexp.MustCompile(`/\d+|(/subtasks)(/\d+/subtasks)+`)

// place spells a pointer without its indexes, as tasks.notes.
func place(pointer jsontext.Pointer) string {
	return strings.ReplaceAll(indexes.ReplaceAllString(string(pointer), "$1")[1:], "/", ".")
}

func describeCuts(places map[string]bool) string {
	if len(places) == 0 {
		return ""
	}
	return "Cut short to fit: " + strings.Join(slices.Sorted(maps.Keys(places)), ", ") + ". For more, get one record, " +
		"read its resource, or list with a filter such as parent_id or links_to."
}
