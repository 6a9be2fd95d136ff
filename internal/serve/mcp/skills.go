package mcp

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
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

type skillParams struct {
	sdk.ParamsBase
	URI string `json:"uri"`
}

// skillResult answers both methods. The SDK adds neither the result type nor the cache hints to a method of ours.
type skillResult struct {
	sdk.ResultBase
	sdk.Cacheable
	ResultType string       `json:"resultType"`
	Skills     []skillEntry `json:"skills,omitempty"`
	Skill      *skillEntry  `json:"skill,omitempty"`
}

// addSkill serves the Skills extension, with the skill's files as resources.
func addSkill(server *sdk.Server) error {
	manifest := skill.Files[0]
	entry, at := skillEntry{URI: skillRoot + manifest.Path}, markdown.FrontmatterOf(manifest.Text)
	if err := yaml.Unmarshal([]byte(manifest.Text[at.Start:at.End]), &entry.Frontmatter); err != nil {
		return err
	}
	for _, file := range skill.Files {
		resource := &sdk.Resource{URI: skillRoot + file.Path, Name: file.Path, MIMEType: "text/markdown"}
		entry.Resources = append(entry.Resources, skillFile{resource.URI, fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(file.Text))), len(file.Text)})
		server.AddResource(resource, func(context.Context, *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
			return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{Text: file.Text}}}, nil
		})
	}
	answer := func(skills []skillEntry, one *skillEntry) *skillResult {
		return &skillResult{Cacheable: sdk.Cacheable{CacheScope: "private"}, ResultType: "complete", Skills: skills, Skill: one}
	}
	return errors.Join(
		sdk.AddReceivingCustomMethod(server, "skills/list", func(context.Context, *sdk.ServerSession, *skillParams) (*skillResult, error) {
			return answer([]skillEntry{entry}, nil), nil
		}),
		sdk.AddReceivingCustomMethod(server, "skills/get", func(_ context.Context, _ *sdk.ServerSession, asked *skillParams) (*skillResult, error) {
			if asked == nil || asked.URI != entry.URI {
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "The one skill here is " + entry.URI + "."}
			}
			return answer(nil, &entry), nil
		}),
	)
}
