//go:build unix

package cluster

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

const (
	anyMajor    = 0
	oldestMajor = 15
)

// programs is an installation of PostgreSQL, and who runs it.
type programs struct {
	dir     string
	account *account
}

func (p programs) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	return p.account.command(ctx, filepath.Join(p.dir, name), args...)
}

// findPrograms returns an installation of a major version, and downloads one as a last resort.
func (c *Cluster) findPrograms(ctx context.Context, major int, owner *account) (programs, error) {
	dirs, named := c.options.Installations, os.Getenv("BERYL_POSTGRES_DIR")
	switch {
	case dirs != nil:
		named = ""
	case named != "":
		dirs = []string{filepath.Join(named, "bin"), named}
	default:
		dirs = usualPlaces()
	}
	for _, dir := range dirs {
		if dir, err := filepath.Abs(dir); err == nil && (programs{dir, owner}).suit(ctx, major) {
			return programs{dir, owner}, nil
		}
	}
	if named != "" {
		wanted := fmt.Sprintf("%d or later", oldestMajor)
		if major != anyMajor {
			wanted = fmt.Sprintf("%d, the version of %s,", major, c.path(dataDir))
		}
		return programs{}, fmt.Errorf("BERYL_POSTGRES_DIR: %s holds no PostgreSQL %s that its account can run", named, wanted)
	}
	return c.download(ctx, major, owner)
}

// checkRuns tries each program that Beryl uses. One that was built for a later system fails as it is loaded.
func (p programs) checkRuns(ctx context.Context) error {
	for _, name := range []string{"initdb", "postgres"} {
		if output, err := p.command(ctx, name, "--version").CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w: %s", name, err, bytes.TrimSpace(output))
		}
	}
	return nil
}

func (p programs) suit(ctx context.Context, major int) bool {
	if _, err := os.Stat(filepath.Join(p.dir, "initdb")); err != nil {
		return false
	}
	output, _ := p.command(ctx, "postgres", "--version").Output()
	var found int
	if _, err := fmt.Sscanf(string(output), "postgres (PostgreSQL) %d", &found); err != nil {
		return false
	}
	return (found == major || major == anyMajor && found >= oldestMajor) && p.checkRuns(ctx) == nil
}

// usualPlaces lists PATH, and then where Debian, Red Hat and Homebrew put each version, newest first.
func usualPlaces() []string {
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	for _, pattern := range []string{
		"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/opt/homebrew/opt/postgresql*/bin",
		"/usr/local/opt/postgresql*/bin", "/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
	} {
		matches, _ := filepath.Glob(pattern)
		slices.Reverse(matches)
		dirs = append(dirs, matches...)
	}
	return dirs
}
