package scrub

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
)

// JPEG's markers.
const (
	firstRestart, lastRestart = 0xd0, 0xd7
	startOfImage, endOfImage  = 0xd8, 0xd9
	app0, app1, app2          = 0xe0, 0xe1, 0xe2
	app14, app15              = 0xee, 0xef
	comment                   = 0xfe
)

// jpeg keeps the first image's own segments. Phones put more images and even videos after it, with metadata of their own.
func (c *Copy) jpeg(file *io.SectionReader) error {
	in := markerReader{Reader: bufio.NewReader(io.NewSectionReader(file, 0, file.Size()))}
	for kept := int64(0); ; {
		marker, err := in.nextMarker()
		if errors.Is(err, io.EOF) || marker == endOfImage { // browsers show what there is of a picture that is cut off
			c.keep(kept, in.at)
			return nil
		} else if err != nil {
			return err
		}
		start := in.at - 2
		content, err := in.segment()
		if err != nil {
			return err
		}
		if isMetadata := marker >= app0 && marker <= app15 || marker == comment; isMetadata && !affectsPixels(marker, content) {
			c.keep(kept, start)
			kept = in.at
			if upright := onlyOrientation(content); marker == app1 && bytes.HasPrefix(content, []byte(exifPrefix)) && upright != nil {
				c.write(append([]byte{0xff, app1, 0, byte(2 + len(exifPrefix) + len(upright))}, exifPrefix+string(upright)...))
			}
		}
	}
}

// affectsPixels is true of the segments that say how to read the colours.
func affectsPixels(marker byte, content []byte) bool {
	name, isKnown := map[byte]string{app0: "JFIF\x00", app2: "ICC_PROFILE\x00", app14: "Adobe"}[marker]
	return isKnown && bytes.HasPrefix(content, []byte(name))
}

type markerReader struct {
	*bufio.Reader
	at int64
}

// nextMarker passes over compressed data, and the markers that have no segment.
func (r *markerReader) nextMarker() (byte, error) {
	for {
		skipped, err := r.ReadSlice(0xff)
		if r.at += int64(len(skipped)); errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil {
			return 0, err
		}
		next, err := r.Peek(1)
		if err != nil {
			return 0, err
		}
		if marker := next[0]; marker > 1 && marker != 0xff && marker != startOfImage && (marker < firstRestart || marker > lastRestart) {
			r.at++
			return r.ReadByte()
		}
	}
}

func (r *markerReader) segment() ([]byte, error) {
	var length uint16
	if err := binary.Read(r, binary.BigEndian, &length); err != nil {
		return nil, err
	} else if length < 2 {
		return nil, ErrDamaged
	}
	content := make([]byte, length-2)
	_, err := io.ReadFull(r, content)
	r.at += int64(length)
	return content, err
}
