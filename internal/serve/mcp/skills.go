package mcp

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"go.yaml.in/yaml/v3"

	"beryl/internal/rules/markdown"
	"beryl/internal/serve/skill"
)

const (
	skillsExtension = "io.modelcontextprotocol/skills"
	skillRoot       = "skill://" + skill.Name + "/"
)

type skillEntry struct {
	URI         string            `json:"uri"`
	Frontmatter map[string]string `json:"frontmatter"`
	Resources   []skillFile       `json:"resources"`
}

type skillFile struct {
	URI    string `json:"uri"`
	Digest string `json:"digest"`
	Size   int    `json:"size"`
}

// theSkill is the one entry of the Skills extension. Its files are resources.
var theSkill = sync.OnceValues(func() (skillEntry, error) {
	manifest := skill.Files[0]
	entry, at := skillEntry{URI: skillRoot + manifest.Path}, markdown.FrontmatterOf(manifest.Text)
	for _, file := range skill.Files {
		entry.Resources = append(entry.Resources, skillFile{skillRoot + file.Path, fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(file.Text))), len(file.Text)})
	}
	err := yaml.Unmarshal([]byte(manifest.Text[at.Start:at.End]), &entry.Frontmatter)
	return entry, err
})

func (request) listSkills(context.Context) ([]byte, error) {
	entry, err := theSkill()
	return uncached(object{"skills": []skillEntry{entry}}), err
}

func (r request) getSkill(context.Context) ([]byte, error) {
	entry, err := theSkill()
	if r.Params.URI != entry.URI {
		return nil, refusal(jsonrpc.CodeInvalidParams, "The one skill here is %s.", entry.URI)
	}
	return uncached(object{"skill": entry}), err
}
