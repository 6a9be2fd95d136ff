// Package paging cuts lists into pages. A cursor holds the last row's place in the order, so rows
// that are added between two calls make a later page neither skip nor repeat.
package paging

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"time"

	"github.com/google/uuid"

	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
)

// DefaultSize is how many rows a page has unless it is told.
const DefaultSize = 50

// Position is a row's place in a list that runs from newest to oldest.
type Position struct {
	Time time.Time
	ID   uuid.UUID
}

// Page is the part of a list that a call asks for.
type Page struct {
	// Before is where the last page ended.
	Before Position
	size   int
	list   uint32
}

type cursor struct {
	List         uint32
	Microseconds int64
	ID           uuid.UUID
}

// Of reads a list's limit and cursor arguments. The list's name keeps another's cursor from being taken.
func Of(list string, limit *int, text *string) (Page, error) {
	page := Page{Before: Position{Time: dates.Latest}, size: DefaultSize, list: crc32.ChecksumIEEE([]byte(list))}
	if limit != nil {
		page.size = *limit
	}
	if text == nil {
		return page, nil
	}
	var last cursor
	if err := Decode(*text, &last); err != nil {
		return page, err
	}
	if last.List != page.list || last.Microseconds < dates.Earliest.UnixMicro() || last.Microseconds > dates.Latest.UnixMicro() {
		return page, badCursor()
	}
	page.Before = Position{time.UnixMicro(last.Microseconds), last.ID}
	return page, nil
}

// Rows is how many rows to fetch: one more than fit, to learn whether there is another page.
func (p Page) Rows() int { return p.size + 1 }

// Cut returns the fetched rows that fit, and the next page's cursor if there is one.
func Cut[Row any](p Page, rows []Row, position func(Row) Position) ([]Row, *string) {
	if len(rows) <= p.size {
		return rows, nil
	}
	last := position(rows[p.size-1])
	return rows[:p.size], Encode(cursor{p.list, last.Time.UnixMicro(), last.ID})
}

// Encode makes a cursor from a value of fixed size.
func Encode(place any) *string {
	raw, err := binary.Append(nil, binary.BigEndian, place)
	if err != nil {
		panic(err) // the value's size is not fixed
	}
	return new(base64.RawURLEncoding.EncodeToString(raw))
}

// Decode is the reverse of Encode.
func Decode(text string, place any) error {
	raw, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil {
		return badCursor()
	}
	if used, err := binary.Decode(raw, binary.BigEndian, place); err != nil || used != len(raw) {
		return badCursor()
	}
	return nil
}

func badCursor() error {
	return fault.Invalid("cursor", "is not a next_cursor of this list. Leave it out to start from the first page.")
}

// Total returns how many rows the whole list has, given a page's. It calls count only if there are other pages.
func (p Page) Total(rows int, next *string, count func() (int, error)) (*int, error) {
	if next == nil && p.Before.Time.Equal(dates.Latest) {
		return &rows, nil
	}
	total, err := count()
	return &total, err
}

// Slice returns a page of a list that is whole in memory, and has no stable key to resume from. Its name keeps another's cursor from being taken.
func Slice[Row any](list string, rows []Row, limit *int, text *string) (page []Row, next *string, err error) {
	var at struct{ List, Skip uint32 }
	name := crc32.ChecksumIEEE([]byte(list))
	if text != nil && (Decode(*text, &at) != nil || at.List != name) {
		return nil, nil, badCursor()
	}
	page = rows[min(int(at.Skip), len(rows)):]
	if size := optional.Or(DefaultSize, limit); len(page) > size {
		at.List, at.Skip = name, at.Skip+uint32(size)
		page, next = page[:size], Encode(at)
	}
	return page, next, nil
}
