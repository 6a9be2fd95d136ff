package importer

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/rules/vaultpath"
)

// Zip is an archive's files, within the limits.
type Zip struct {
	fs.FS
	// Top names the one folder that held everything, if there was one.
	Top string
	// Unusable are the names that were left out, because they lead outside the archive, are nested too deep or are used twice.
	Unusable []string
	// Unreadable are those that were left out because they are not UTF-8.
	Unreadable []string
}

// IsZip goes by how the content starts.
func IsZip(content io.ReaderAt) bool {
	start := make([]byte, len("PK")+1)
	_, err := content.ReadAt(start, 0)
	return err == nil && string(start[:2]) == "PK" && start[2] < ' '
}

// OpenZip refuses a zip that is too large. archive/zip then holds each file to the size that it declares.
// If all is inside one folder, as when a folder is zipped, that is the top.
func OpenZip(content *io.SectionReader) (Zip, error) {
	if content.Size() > int64(limit.Archive.Max) {
		return Zip{}, fault.Over("", limit.Archive, "Unpack it, and import the folder from the command line.")
	}
	list := &rationed{content, limit.ArchiveList.Max}
	reader, err := zip.NewReader(list, content.Size())
	if list.left < 0 {
		return Zip{}, fault.Over("", limit.ArchiveList, "Unpack it, and import the folder from the command line.")
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return Zip{}, fault.New(model.ErrorCodeInvalidArgument, "This is not a whole zip file (%v). Make it again.", err)
	}
	list.left = math.MaxInt

	opened, room := Zip{FS: reader}, uint64(limit.Unpacked.Max)
	for _, file := range reader.File {
		if file.UncompressedSize64 > room {
			return Zip{}, fault.Over("", limit.Unpacked, "Unpack it, and import the folder from the command line.")
		}
		room -= file.UncompressedSize64
		if file.Name = nameOf(file); !utf8.ValidString(file.Name) {
			if !strings.HasSuffix(file.Name, "/") && !vaultpath.IsLitter(path.Base(file.Name)) {
				opened.Unreadable = append(opened.Unreadable, file.Name)
			}
			file.Name = ""
		}
	}
	reader.File, opened.Unusable = usable(reader.File)
	top, err := fs.ReadDir(reader, ".")
	top = slices.DeleteFunc(top, func(entry fs.DirEntry) bool { return vaultpath.IsLitter(entry.Name()) })
	if len(top) == 1 && top[0].IsDir() && !strings.HasPrefix(top[0].Name(), ".") {
		opened.Top = top[0].Name()
		opened.FS, err = fs.Sub(reader, opened.Top)
	}
	return opened, err
}

func usable(files []*zip.File) (kept []*zip.File, unusable []string) {
	isSound := func(name string) bool {
		return fs.ValidPath(name) && name != "." && strings.Count(name, "/") <= limit.Nesting.Max
	}
	taken := map[string]bool{} // with a slash for a folder
	for _, file := range files {
		for above := path.Dir(file.Name); isSound(above) && !taken[above+"/"]; above = path.Dir(above) {
			taken[above+"/"] = true
		}
	}
	for _, file := range files {
		name, isFolder := strings.CutSuffix(file.Name, "/")
		switch {
		case file.Name == "", isFolder && taken[name]:
		case !isSound(name), taken[name], !isFolder && taken[name+"/"]:
			unusable = append(unusable, file.Name)
		default:
			taken[name], kept = true, append(kept, file)
		}
	}
	return kept, unusable
}

// rationed ends after so many bytes.
type rationed struct {
	io.ReaderAt
	left int
}

func (r *rationed) ReadAt(into []byte, offset int64) (int, error) {
	if r.left -= len(into); r.left < 0 {
		return 0, io.ErrShortBuffer
	}
	return r.ReaderAt.ReadAt(into, offset)
}
