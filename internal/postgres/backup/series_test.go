package backup_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
	"beryl/internal/postgres/backup"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func TestASeriesKeepsTheLatestUnlessSpaceIsShort(t *testing.T) {
	t.Parallel()
	const plenty, large = 1 << 40, 400 << 20
	free := int64(plenty)
	series := backup.Series{Dir: t.TempDir(), Prefix: "d", Keep: 3, Free: func() (int64, error) { return free, nil }}
	add := func(date string) error { return series.Add(t.Context(), apptest.Database().Pool, date) }
	kept := func() (names string) {
		entries, err := os.ReadDir(series.Dir)
		require.NoError(t, err)
		for _, entry := range entries {
			names += strings.TrimSuffix(entry.Name(), ".zip") + " "
		}
		return names
	}
	for _, name := range []string{"d0.zip.1.partial", "mine"} {
		require.NoError(t, os.WriteFile(filepath.Join(series.Dir, name), nil, 0o600))
	}
	for _, date := range []string{"1", "2", "3", "4", "4"} {
		require.NoError(t, add(date))
	}
	assert.Equal(t, "d2 d3 d4 mine ", kept())

	free = 0
	assert.ErrorContains(t, add("5"), "space is short")
	assert.Equal(t, "d2 d3 d4 mine ", kept(), "dropping them would not have helped")

	for _, name := range []string{"d2.zip", "d3.zip"} {
		require.NoError(t, os.Truncate(filepath.Join(series.Dir, name), large))
	}
	require.NoError(t, add("5"))
	assert.Equal(t, "d4 d5 mine ", kept())
}
