//go:build browser

package interop_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
)

func TestSchemathesisFindsRESTAsItsDocumentSays(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	here, err := os.Getwd()
	require.NoError(t, err)
	run := exec.CommandContext(t.Context(), filepath.Join(here, python), "-m", "schemathesis.cli", "--config-file", filepath.Join(here, "schemathesis.toml"),
		"run", owner.URL+"/api/v1/openapi.json", "--header", "Authorization: Bearer "+owner.Token)
	run.Dir = t.TempDir() // for what it leaves behind
	output, err := run.CombinedOutput()
	assert.NoError(t, err, "%s", output)
}
