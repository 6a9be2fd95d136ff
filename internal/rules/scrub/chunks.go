package scrub

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	chunkHeader  = 8
)

// pngPixels are the chunks that draw the picture, its colours and any animation.
var pngPixels = []string{"IHDR", "PLTE", "IDAT", "IEND", "tRNS", "gAMA", "cHRM", "sRGB", "iCCP", "cICP", "mDCV", "cLLI", "sBIT", "bKGD", "pHYs", "acTL", "fcTL", "fdAT"}

func (c *Copy) png(file *io.SectionReader) error {
	const checksumSize = 4
	at := int64(len(pngSignature))
	c.keep(0, at)
	for name := ""; name != "IEND" && at+chunkHeader <= file.Size(); {
		header, err := read(file, at, chunkHeader)
		if err != nil {
			return err
		}
		length := int64(binary.BigEndian.Uint32(header))
		end := min(at+chunkHeader+length+checksumSize, file.Size())
		if name = string(header[4:]); slices.Contains(pngPixels, name) {
			c.keep(at, end)
		} else if name == "eXIf" {
			exif, err := read(file, at+chunkHeader, min(length, largestExif))
			if err != nil {
				return err
			} else if upright := onlyOrientation(exif); upright != nil {
				chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(upright))), header[4:], upright)
				c.write(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])))
			}
		}
		at = end
	}
	return nil
}

var webpPixels = []string{"VP8 ", "VP8L", "ALPH", "ANIM", "ANMF", "ICCP"}

func (c *Copy) webp(file *io.SectionReader) error {
	const fileHeader, featuresSize, hasExif, hasXMP = 12, 10, 0x08, 0x04
	top, err := read(file, 0, fileHeader)
	if err != nil {
		return err
	}
	c.write(top)
	var features []byte // both it and top are amended once the rest is known
	for at, last := int64(fileHeader), min(chunkHeader+int64(binary.LittleEndian.Uint32(top[4:])), file.Size()); at+chunkHeader <= last; {
		header, err := read(file, at, chunkHeader)
		if err != nil {
			return err
		}
		length := int64(binary.LittleEndian.Uint32(header[4:]))
		end := min(at+chunkHeader+length+length%2, last)
		switch name := string(header[:4]); {
		case slices.Contains(webpPixels, name):
			c.keep(at, end)
		case name == "VP8X" && length == featuresSize:
			if features, err = read(file, at, chunkHeader+featuresSize); err != nil {
				return err
			}
			features[chunkHeader] &^= hasExif | hasXMP
			c.write(features)
		case name == "EXIF" && features != nil:
			exif, err := read(file, at+chunkHeader, min(length, largestExif))
			if err != nil {
				return err
			} else if upright := onlyOrientation(exif); upright != nil {
				features[chunkHeader] |= hasExif
				c.write(append(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(upright))), upright...))
			}
		}
		at = end
	}
	binary.LittleEndian.PutUint32(top[4:], uint32(c.size-chunkHeader))
	return nil
}
