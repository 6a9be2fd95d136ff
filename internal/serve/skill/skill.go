// Package skill is the Agent Skill that teaches an assistant to use Beryl.
package skill

import (
	"archive/zip"
	_ "embed"
	"io"

	"beryl/gen/tool"
)

// Name is the skill's, and its folder's. Path is where it can be downloaded.
const (
	Name = "beryl"
	Path = "/skill.zip"
)

//go:embed SKILL.md
var instructions string

// File is a Markdown file in the skill's folder.
type File struct{ Path, Text string }

// Files has SKILL.md first.
var Files = []File{{"SKILL.md", instructions}, {"references/tools.md", tool.Reference}}

// WriteZip writes the folder as clients import it.
func WriteZip(to io.Writer) error {
	archive := zip.NewWriter(to)
	for _, file := range Files {
		entry, err := archive.Create(Name + "/" + file.Path)
		if err == nil {
			_, err = io.WriteString(entry, file.Text)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
