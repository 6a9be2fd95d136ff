//go:build unix

package cluster

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"runtime"
	"strings"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
	"github.com/schollz/progressbar/v3"
)

const newestMajor = 18

// downloadable lists the builds whose checksums the provider has pinned.
var downloadable = map[int]embedded.PostgresVersion{15: embedded.V15, 16: embedded.V16, 17: embedded.V17, 18: embedded.V18}

// download fetches PostgreSQL into the data folder, or finds it there from an earlier run.
func (c *Cluster) download(ctx context.Context, major int, owner *account) (programs, error) {
	major = cmp.Or(major, newestMajor)
	remedy := fmt.Sprintf("install PostgreSQL %d, or name its folder in BERYL_POSTGRES_DIR", major)
	version, known := downloadable[major]
	if !known {
		return programs{}, fmt.Errorf("the cluster in %s needs its own major version; %s", c.options.Dir, remedy)
	}
	provider := c.options.Download
	if provider == nil {
		provider = embedded.DownloadProvider{
			CacheDir: c.path(binariesDir),
			Client:   &http.Client{Transport: progressTransport{c.options.Progress}},
		}
	}
	installation, err := provider.Acquire(ctx, embedded.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return programs{}, fmt.Errorf("PostgreSQL is not installed and could not be downloaded; %s: %w", remedy, err)
	}
	if installation.Release != nil {
		// The lease guards against pruning a shared cache, and this one is the cluster's own.
		defer installation.Release() //nolint:errcheck
	}
	// The provider makes its folders for Beryl's account alone.
	for dir := installation.Dir; strings.HasPrefix(dir, c.path(binariesDir)); dir = filepath.Dir(dir) {
		if err := owner.admit(dir); err != nil {
			return programs{}, err
		}
	}
	found := programs{filepath.Join(installation.Dir, "bin"), owner}
	if err := owner.mustReach(ctx, filepath.Join(found.dir, "postgres"), remedy); err != nil {
		return found, err
	}
	if err := found.checkRuns(ctx); err != nil {
		return found, fmt.Errorf("the PostgreSQL that Beryl downloaded does not run on this system; on Linux it needs glibc 2.36. "+
			"Install PostgreSQL %d, and start Beryl again:\n\n%s\n\n%w", major, installSteps(major), err)
	}
	return found, nil
}

// installSteps uses the PostgreSQL project's own packages where the system's are too old.
func installSteps(major int) string {
	return fmt.Sprintf(`    Debian, Ubuntu   sudo apt install postgresql-common && sudo /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh
                     sudo apt install postgresql-%[1]d
    Red Hat, Rocky   add the repository from https://www.postgresql.org/download/linux/redhat/
                     sudo dnf install postgresql%[1]d-server
    macOS            brew install postgresql@%[1]d
    Any other        name its folder in BERYL_POSTGRES_DIR`, major)
}

// progressTransport draws a bar while a download is read.
type progressTransport struct{ out io.Writer }

func (t progressTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	bar := progressbar.NewOptions64(response.ContentLength,
		progressbar.OptionSetWriter(t.out),
		progressbar.OptionSetDescription("Downloading PostgreSQL"),
		progressbar.OptionShowBytes(true),
		progressbar.OptionOnCompletion(func() { fmt.Fprintln(t.out) }),
	)
	reader := progressbar.NewReader(response.Body, bar)
	response.Body = &reader
	return response, nil
}
