// Package scrub leaves out of a photo or a video where, when and with what it was taken.
//
// It decodes no pixels, so nothing is lost and no file is ever whole in memory. A file is known by its
// first bytes, whatever it is called.
package scrub

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// ErrDamaged is for a picture or a video in which the metadata cannot be told from the rest.
var ErrDamaged = errors.New("the file is damaged")

// mostPieces is far more than any camera writes.
const mostPieces = 1000

// Copy describes a file's public copy as a list of pieces, from which any range of it can be read.
type Copy struct {
	pieces []piece
	size   int64
}

// piece is length bytes at an offset of the copy: those of literal, or else zeros, or else the stored file's from an offset.
type piece struct {
	at, length int64
	literal    []byte
	isBlank    bool
	from       int64
}

// Plan works out the public copy of a file. That of any other kind of file is the file.
func Plan(file *io.SectionReader) (Copy, error) {
	var plan Copy
	head := make([]byte, 12)
	n, err := file.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return plan, err
	}
	switch head = head[:n]; {
	case bytes.HasPrefix(head, []byte("\xff\xd8\xff")):
		err = plan.jpeg(file)
	case bytes.HasPrefix(head, []byte(pngSignature)):
		err = plan.png(file)
	case n == cap(head) && string(head[:4]) == "RIFF" && string(head[8:]) == "WEBP":
		err = plan.webp(file)
	case n == cap(head) && slices.Contains([]string{"ftyp", "moov", "mdat", "wide"}, string(head[4:8])):
		err = plan.boxes(file)
	default:
		plan.keep(0, file.Size())
		err = nil
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || len(plan.pieces) > mostPieces {
		err = ErrDamaged
	}
	return plan, err
}

func (c *Copy) add(next piece) {
	if next.length > 0 && len(c.pieces) <= mostPieces {
		next.at = c.size
		c.pieces, c.size = append(c.pieces, next), c.size+next.length
	}
}

// keep adds a span of the stored file.
func (c *Copy) keep(from, to int64) {
	if n := len(c.pieces); n > 0 {
		if last := &c.pieces[n-1]; last.literal == nil && !last.isBlank && last.from+last.length == from {
			last.length, c.size = last.length+to-from, c.size+to-from
			return
		}
	}
	c.add(piece{length: to - from, from: from})
}

func (c *Copy) write(literal []byte) { c.add(piece{length: int64(len(literal)), literal: literal}) }

// Of returns the copy's content, given the stored file.
func (c Copy) Of(file io.ReaderAt) *io.SectionReader {
	return io.NewSectionReader(reader{c, file}, 0, c.size)
}

type reader struct {
	Copy
	file io.ReaderAt
}

func (r reader) ReadAt(into []byte, offset int64) (n int, err error) {
	for _, each := range r.pieces {
		skip := offset + int64(n) - each.at
		if skip >= each.length || n == len(into) {
			continue
		}
		part := into[n:min(int64(len(into)), int64(n)+each.length-skip)]
		switch {
		case each.literal != nil:
			copy(part, each.literal[skip:])
		case each.isBlank:
			clear(part)
		default:
			if _, err := r.file.ReadAt(part, each.from+skip); err != nil {
				return n, err
			}
		}
		n += len(part)
	}
	return n, nil
}

// read returns some bytes of a file.
func read(file io.ReaderAt, at, length int64) ([]byte, error) {
	content := make([]byte, length)
	_, err := io.ReadFull(io.NewSectionReader(file, at, length), content)
	return content, err
}
