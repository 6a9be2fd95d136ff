// Package manifest is the JSON in an export's dot-folder. docs/export-format.md describes it.
package manifest

import (
	"cmp"
	"encoding/json"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"beryl/gen/document"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/argument"
	"beryl/internal/fault"
	"beryl/internal/intake"
)

// Folder is where it is in a vault, and Format is the newest form of it.
const (
	Folder = ".beryl"
	Format = 1
)

// Its files.
const (
	HeaderFile   = Folder + "/export.json"
	NotesFile    = Folder + "/notes.json"
	FilesFile    = Folder + "/files.json"
	TasksFile    = Folder + "/tasks.json"
	RoutinesFile = Folder + "/routines.json"
	ProjectsFile = Folder + "/projects.json"
)

// Manifest is empty for a vault that Beryl did not write.
type Manifest struct {
	// entries are the notes and files by their paths, whose accents some file systems store in their own way.
	entries  map[string]*model.ExportedEntry
	Tasks    []model.ExportedTask
	Routines []model.ExportedRoutine
	Projects []model.ExportedProject
}

// Entry returns nil for a path that the export did not write.
func (m Manifest) Entry(path string) *model.ExportedEntry {
	return cmp.Or(m.entries[path], m.entries[norm.NFC.String(path)])
}

// Read refuses a manifest that is spoilt, since records would otherwise land outside their projects.
func Read(vault fs.FS) (m Manifest, err error) {
	header, err := readFile[model.ExportHeader](vault, HeaderFile, document.ExportHeader)
	if len(header) > 0 && header[0].Format > Format {
		return m, fault.New(model.ErrorCodeInvalidArgument, "A newer Beryl made this export. Upgrade Beryl to import it.")
	}
	notes, notesErr := readFile[model.ExportedEntry](vault, NotesFile, document.ExportedEntry)
	files, filesErr := readFile[model.ExportedEntry](vault, FilesFile, document.ExportedEntry)
	tasks, tasksErr := readFile[model.ExportedTask](vault, TasksFile, document.ExportedTask)
	routines, routinesErr := readFile[model.ExportedRoutine](vault, RoutinesFile, document.ExportedRoutine)
	projects, projectsErr := readFile[model.ExportedProject](vault, ProjectsFile, document.ExportedProject)

	m = Manifest{map[string]*model.ExportedEntry{}, tasks, routines, projects}
	for _, entries := range [][]model.ExportedEntry{notes, files} {
		for i, entry := range entries {
			if composed := norm.NFC.String(entry.Path); m.entries[composed] == nil {
				m.entries[composed] = &entries[i]
			}
			m.entries[entry.Path] = &entries[i]
		}
	}
	return m, cmp.Or(err, notesErr, filesErr, tasksErr, routinesErr, projectsErr)
}

// readFile returns the items of a list, or one object. A missing file has none.
func readFile[T any](vault fs.FS, name string, schema *argument.Schema) (items []T, err error) {
	if info, err := fs.Lstat(vault, name); err != nil || !info.Mode().IsRegular() {
		return nil, nil //nolint:nilerr // see above
	} else if info.Size() > int64(limit.Manifest.Max) {
		return nil, fault.Over("", limit.Manifest, "Export one project at a time.")
	}
	content, err := fs.ReadFile(vault, name)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	list := []json.RawMessage{content}
	if err == nil && name != HeaderFile {
		list = nil
		err = json.Unmarshal(content, &list)
	}
	if err != nil {
		return nil, fault.New(model.ErrorCodeInvalidArgument, "%s cannot be read as a JSON list (%v). Mend it, or export again.", name, err)
	}
	for i, encoded := range list {
		item, err := argument.Checked[T](schema, encoded)
		if err != nil {
			return nil, fault.New(model.ErrorCodeInvalidArgument, "%s, item %d: %v", name, i+1, err)
		}
		items = append(items, item)
	}
	return items, nil
}

// DigestOf is that of a task, a routine or a project, whatever its own digest and version say.
func DigestOf(record any) []byte {
	values, err := argument.Of(record)
	if err != nil {
		panic(err) // it is a generated type
	}
	delete(values, "digest")
	delete(values, "version")
	return intake.Digest(values)
}
