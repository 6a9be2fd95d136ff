package scrub

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"
)

// box is a part of an ISO base media file, such as HEIC, AVIF, MP4 or QuickTime.
type box struct {
	kind                string
	start, content, end int64
}

// blank is a span to overwrite: with lead if there is room, and then with zeros.
type blank struct {
	start, end int64
	lead       []byte
}

// boxes blanks metadata in its place, because such a file finds its parts by their offsets.
// A picture's orientation and a video's are properties, and stay.
func (c *Copy) boxes(file *io.SectionReader) error {
	blanks, err := findMetadata(file, box{end: file.Size()})
	if err != nil {
		return err
	}
	slices.SortFunc(blanks, func(a, b blank) int { return cmp.Compare(a.start, b.start) })
	for _, each := range blanks {
		if each.start < c.size || each.end > file.Size() || each.end < each.start {
			return ErrDamaged
		}
		c.keep(c.size, each.start)
		if int64(len(each.lead)) <= each.end-each.start {
			c.write(each.lead)
		}
		c.add(piece{length: each.end - c.size, isBlank: true})
	}
	c.keep(c.size, file.Size())
	return nil
}

func findMetadata(file io.ReaderAt, parent box) (blanks []blank, err error) {
	children, err := boxesIn(file, parent.content, parent.end)
	for _, child := range children {
		var found []blank
		switch isTop := parent.kind == ""; {
		case err != nil:
		case isTop && child.kind == "moov", parent.kind == "moov" && child.kind == "trak":
			found, err = findMetadata(file, child)
		case isTop && child.kind == "meta":
			found, err = findItems(file, child)
		case slices.Contains([]string{"udta", "meta", "uuid", "mpvd", "sefd"}, child.kind): // the last two hold a phone's motion photo
			found = []blank{{child.start + 4, child.start + 8, []byte("free")}, {start: child.content, end: child.end}}
		}
		blanks = append(blanks, found...)
	}
	return blanks, err
}

// boxesIn lets the last box be cut off.
func boxesIn(file io.ReaderAt, at, end int64) (found []box, err error) {
	const header, mostBoxes = 8, 100_000
	for at+header <= end {
		start, err := read(file, at, header)
		if err != nil {
			return nil, err
		}
		next, size := box{kind: string(start[4:]), start: at, content: at + header}, uint64(binary.BigEndian.Uint32(start))
		if size == 1 {
			long, err := read(file, next.content, 8)
			if err != nil {
				return nil, err
			}
			size, next.content = binary.BigEndian.Uint64(long), next.content+8
		}
		if next.end = end; size != 0 && size < uint64(end-at) {
			next.end = at + int64(size)
		}
		if next.end < next.content || len(found) == mostBoxes {
			return nil, ErrDamaged
		}
		found, at = append(found, next), next.end
	}
	return found, nil
}
