package importer

import (
	"archive/zip"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"strings"
)

// nameOf takes Windows' slashes. The name is not UTF-8 if the zip was made in some code page, and does not say which.
func nameOf(file *zip.File) string {
	return strings.TrimPrefix(strings.ReplaceAll(cmp.Or(unicodeName(file), file.Name), `\`, "/"), "./")
}

// unicodeName is that in Info-ZIP's extra field (APPNOTE 4.6.9), unless the file has been renamed since.
func unicodeName(file *zip.File) string {
	const tag, version, headerSize, nameStart = 0x7075, 1, 4, 5
	for extra := file.Extra; len(extra) >= headerSize; {
		end := min(len(extra), headerSize+int(binary.LittleEndian.Uint16(extra[2:])))
		if field := extra[headerSize:end]; binary.LittleEndian.Uint16(extra) == tag && len(field) > nameStart && field[0] == version &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name)) {
			return string(field[nameStart:])
		}
		extra = extra[end:]
	}
	return ""
}
