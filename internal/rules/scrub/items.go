package scrub

import (
	"bytes"
	"io"
	"slices"
)

// Some readers refuse a picture whose metadata is only zeros.
const emptyExif, emptyXMP = "MM\x00*\x00\x00\x00\x08", `<x:xmpmeta xmlns:x="adobe:ns:meta/"/>`

// findItems returns where a picture's Exif, XMP and makers' own items lie, by the tables in its meta box (ISO 14496-12, 8.11).
func findItems(file io.ReaderAt, meta box) ([]blank, error) {
	const versionAndFlags, largestTable = 4, 4 << 20
	children, err := boxesIn(file, meta.content+versionAndFlags, meta.end)
	tables, inlineStart := map[string][]byte{}, int64(0)
	for _, child := range children {
		if child.kind == "idat" {
			inlineStart = child.content
		} else if err == nil && (child.kind == "iinf" || child.kind == "iloc") {
			tables[child.kind], err = read(file, child.content, min(child.end-child.content, largestTable))
		}
	}
	if err != nil || tables["iinf"] == nil {
		return nil, err
	}
	kinds, err := itemKinds(tables["iinf"])
	if err != nil {
		return nil, err
	}
	return locate(file, &fields{rest: tables["iloc"]}, kinds, inlineStart)
}

// standIn is what takes the place of an item's data.
func standIn(file io.ReaderAt, kind string, start, length int64) ([]byte, error) {
	if kind != "Exif" {
		return []byte(emptyXMP), nil
	}
	item, err := read(file, start, min(length, largestExif))
	in := &fields{rest: item}
	in.take(int(in.number(4) % largestExif)) // the item starts with the offset of its data
	if upright := onlyOrientation(in.rest); upright != nil {
		return append(make([]byte, 4), upright...), err
	}
	return append(make([]byte, 4), emptyExif...), err
}

func itemKinds(table []byte) (map[uint64]string, error) {
	in := &fields{rest: table}
	in.number(widthBy(in.version() > 0)) // how many there are
	entries, err := boxesIn(bytes.NewReader(in.rest), 0, int64(len(in.rest)))
	kinds := map[uint64]string{}
	for _, each := range entries {
		entry := &fields{rest: in.rest[each.content:each.end]}
		version := entry.version()
		id := entry.number(widthBy(version > 2))
		entry.number(2)                       // its protection
		if kinds[id] = "mime"; version >= 2 { // the earlier ones describe no picture
			kinds[id] = string(entry.take(4))
		}
	}
	return kinds, err
}

func locate(file io.ReaderAt, in *fields, kinds map[uint64]string, inlineStart int64) (blanks []blank, err error) {
	const inFile, inline = 0, 1
	version, widths := in.version(), int(in.number(2))
	offsetWidth, lengthWidth, baseWidth, indexWidth := widths>>12, widths>>8&15, widths>>4&15, widths&15*min(version, 1)
	for items := in.number(widthBy(version > 1)); items > 0 && !in.isShort; items-- {
		kind, method := kinds[in.number(widthBy(version > 1))], in.number(2*min(version, 1))&15
		in.number(2) // the file that it is in
		base := int64(in.number(baseWidth))
		if method == inline {
			base += inlineStart
		}
		for extents := in.number(2); extents > 0 && !in.isShort; extents-- {
			in.number(indexWidth)
			start, length := base+int64(in.number(offsetWidth)), int64(in.number(lengthWidth))
			if lengthWidth > 0 && !slices.Contains([]string{"Exif", "mime", "uri "}, kind) {
				continue
			} else if method != inFile && method != inline || start < 0 || length <= 0 || len(blanks) == mostPieces {
				return nil, ErrDamaged
			}
			lead, err := standIn(file, kind, start, length)
			if err != nil {
				return nil, err
			}
			blanks = append(blanks, blank{start, start + length, lead})
		}
	}
	if in.isShort {
		return nil, ErrDamaged
	}
	return blanks, nil
}

// widthBy is that of a number which later versions of a box have made longer.
func widthBy(isLong bool) int { return map[bool]int{false: 2, true: 4}[isLong] }

// fields reads big-endian numbers, and notes if they ran out.
type fields struct {
	rest    []byte
	isShort bool
}

func (f *fields) take(width int) (taken []byte) {
	if width > len(f.rest) {
		f.isShort, width = true, len(f.rest)
	}
	taken, f.rest = f.rest[:width], f.rest[width:]
	return taken
}

func (f *fields) number(width int) (value uint64) {
	for _, digit := range f.take(width) {
		value = value<<8 | uint64(digit)
	}
	return value
}

// version also reads the flags after it.
func (f *fields) version() int { return int(f.number(4) >> 24) }
