package view_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/gen/rest"
	"beryl/internal/base/fault"
	"beryl/internal/serve/web/view"
)

func TestARefusalReadsAsASentence(t *testing.T) {
	for want, refusal := range map[string]*fault.Error{
		"In step 5, the shortest length is more than the length. Use at most that.": fault.Invalid("min_minutes", "is more than duration_minutes. Send at most that.").Within("steps[4]"),
		"The time to go offline has passed. Use a later time.":                      fault.Invalid("expires_at", "has passed. Send a later time, or take the page down with notes_unpublish."),
		`The address cannot be "my_id. Send it".`:                                   fault.Invalid("slug", `cannot be "my_id. Send it".`),
	} {
		assert.Equal(t, want, view.Explain(refusal.Reply))
	}
}

// Every message in the source is tried under every code.
func TestNoRefusalShowsTheWordsOfTheAPI(t *testing.T) {
	var document struct {
		Components struct {
			Schemas struct {
				ErrorCode struct{ Enum []model.ErrorCode }
			}
		}
	}
	require.NoError(t, json.Unmarshal(rest.Document, &document))
	codes := document.Components.Schemas.ErrorCode.Enum
	require.Contains(t, codes, model.ErrorCodeUnavailable)

	written := regexp.MustCompile(`fault\.(?:Invalid\("(\w+)", |New\(model\.\w+,\s*|Refusal\(|Obstacle\()"([^"]+)"`)
	jargon := regexp.MustCompile(`[a-z]_[a-z]|\w\[\d|X-Aquamarine|Idempotency|\bSend |: true|\bREST\b|\bids?\b`)
	tried := 0
	require.NoError(t, filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, found := range written.FindAllStringSubmatch(string(source), -1) {
			tried++
			for _, code := range codes {
				refusal := fault.New(code, "%s", strings.TrimSpace(found[1]+" "+found[2])).At(found[1])
				assert.NotRegexp(t, jargon, view.Explain(refusal.Reply), path)
			}
		}
		return err
	}))
	assert.Greater(t, tried, 100)
}
