// Package manifest is the JSON in an export's dot-folder. docs/export-format.md describes it.
package manifest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/google/uuid"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"beryl/gen/document"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op/argument"
	"beryl/internal/rules/vaultpath"
	"beryl/internal/transfer/importer"
)

// Folder is where it is in a vault, and Format is the newest form of it.
const (
	Folder = vaultpath.OwnFolder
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
	// Entries are the notes and files. entries has them by their paths, whose accents some file systems store in their own way.
	entries  map[string]*model.ExportedEntry
	fileIDs  map[uuid.UUID]bool
	Entries  []model.ExportedEntry
	Tasks    []model.ExportedTask
	Routines []model.ExportedRoutine
	Projects []model.ExportedProject
	// Checkboxes is nil unless the export says which are tasks.
	Checkboxes *model.CheckboxSettings
}

// Entry returns nil for a path that the export did not write.
func (m Manifest) Entry(path string) *model.ExportedEntry {
	return cmp.Or(m.entries[path], m.entries[norm.NFC.String(path)])
}

// IsFile reports whether an entry is of a file, whatever its name ends in.
func (m Manifest) IsFile(entry *model.ExportedEntry) bool { return entry != nil && m.fileIDs[entry.ID] }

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

	m = Manifest{map[string]*model.ExportedEntry{}, map[uuid.UUID]bool{}, append(notes, files...), tasks, routines, projects, append(header, model.ExportHeader{})[0].Checkboxes}
	for _, file := range files {
		m.fileIDs[file.ID] = true
	}
	for i, entry := range m.Entries {
		if composed := norm.NFC.String(entry.Path); m.entries[composed] == nil {
			m.entries[composed] = &m.Entries[i]
		}
		m.entries[entry.Path] = &m.Entries[i]
	}
	return m, cmp.Or(err, notesErr, filesErr, tasksErr, routinesErr, projectsErr)
}

// readFile returns the items of a list, or one object. A missing file has none.
func readFile[T any](vault fs.FS, name string, schema *argument.Schema) (items []T, err error) {
	if info, err := fs.Lstat(vault, name); err != nil || !info.Mode().IsRegular() {
		return nil, nil
	} else if info.Size() > int64(limit.Manifest.Max) {
		return nil, fault.Over("", limit.Manifest, "Export one project at a time.")
	}
	content, err := vault.Open(name)
	if err != nil {
		return nil, fault.New(model.ErrorCodeInvalidArgument, "%s cannot be read: %v.", name, err)
	}
	defer content.Close()
	decoder := json.NewDecoder(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
	skip := func(bracket json.Delim) error {
		if name == HeaderFile {
			return nil
		} else if token, _ := decoder.Token(); token != bracket {
			return fmt.Errorf("%v is missing", bracket)
		}
		return nil
	}
	for err = skip('['); err == nil && decoder.More(); {
		var item T
		if item, err = decodeItem[T](decoder, schema); err == nil {
			items = append(items, item)
		}
	}
	if err = cmp.Or(err, skip(']')); err != nil {
		return nil, fault.New(model.ErrorCodeInvalidArgument, "%s cannot be read at item %d: %v", name, len(items)+1, err)
	}
	return items, nil
}

func decodeItem[T any](from *json.Decoder, schema *argument.Schema) (item T, err error) {
	var encoded json.RawMessage
	if err := from.Decode(&encoded); err != nil {
		return item, err
	} else if len(encoded) > limit.Request.Max {
		return item, fault.Over("", limit.Request, "So can an item.")
	}
	return argument.Checked[T](schema, encoded)
}

// DigestOf is that of a task, a routine or a project, whatever its own digest and version say.
func DigestOf(record any) []byte {
	values, err := argument.Of(record)
	if err != nil {
		panic(err) // it is a generated type
	}
	delete(values, "digest")
	delete(values, "version")
	return importer.Digest(values)
}
