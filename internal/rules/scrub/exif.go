package scrub

import (
	"bytes"
	"encoding/binary"
)

const (
	exifPrefix = "Exif\x00\x00"
	// largestExif is what a JPEG can hold. The orientation is always near the start.
	largestExif    = 64 << 10
	orientationTag = 0x0112
)

// Orientation returns which way is up in a picture that starts with some bytes, as Exif numbers it from 1 to 8.
func Orientation(start []byte) int {
	const placeOfValue = 19
	if _, exif, has := bytes.Cut(start[:min(len(start), largestExif)], []byte(exifPrefix)); has {
		if only := onlyOrientation(exif); only != nil {
			return int(only[placeOfValue])
		}
	}
	return 1
}

// onlyOrientation returns Exif data that says no more than which way is up, or nil if exif does not say.
func onlyOrientation(exif []byte) []byte {
	const headerSize, entrySize = 8, 12
	exif = bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(exif) < headerSize {
		return nil
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := exif[min(uint64(order.Uint32(exif[4:])), uint64(len(exif))):]
	if len(directory) < 2 {
		return nil
	}
	entries := directory[2:]
	for left := order.Uint16(directory); left > 0 && len(entries) >= entrySize; left, entries = left-1, entries[entrySize:] {
		if way := order.Uint16(entries[8:]); order.Uint16(entries) == orientationTag && way >= 1 && way <= 8 {
			// One directory with one entry, a short, and no directory after it.
			return []byte{'M', 'M', 0, 42, 0, 0, 0, headerSize, 0, 1, orientationTag >> 8, orientationTag & 0xff, 0, 3, 0, 0, 0, 1, 0, byte(way), 0, 0, 0, 0, 0, 0}
		}
	}
	return nil
}
