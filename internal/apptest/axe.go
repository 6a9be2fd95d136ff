//go:build browser

package apptest

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// CheckAccessible has axe-core look at the page, wide and light and then narrow and dark. It also
// checks that the page fits the screen and has loaded nothing from elsewhere.
func (tab Tab) CheckAccessible(name string) {
	tab.t.Helper()
	_, source, _, _ := runtime.Caller(0)
	axe, err := os.ReadFile(filepath.Join(source, "../../../web/node_modules/axe-core/axe.min.js"))
	require.NoError(tab.t, err, "run npm ci in web/")
	tab.Until("true")
	Evaluate[bool](tab, string(axe)+";true")
	for width, scheme := range map[int64]string{1280: "light", 375: "dark"} {
		tab.Show(width, scheme)
		assert.Empty(tab.t, Evaluate[[]string](tab, `axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
			.filter(({impact}) => impact === "serious" || impact === "critical").map(({id, nodes}) => id + ": " + nodes[0].html + nodes[0].failureSummary))`), "%s, %s", name, scheme)
		assert.LessOrEqual(tab.t, Evaluate[int64](tab, `document.documentElement.scrollWidth`), width, name)
	}
	assert.Empty(tab.t, Evaluate[[]string](tab, `performance.getEntriesByType("resource").map(({name}) => name).filter((name) => !name.startsWith(origin))`), name)
	tab.Show(1280, "light")
}
