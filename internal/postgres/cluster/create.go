//go:build unix

package cluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// prepare finds the programs for the cluster, and makes the cluster if there is none.
func (c *Cluster) prepare(ctx context.Context) (programs, error) {
	owner, err := c.account()
	if err != nil {
		return programs{}, err
	}
	if c.holdsOnlyOurFiles() {
		if err := owner.admit(c.options.Dir); err != nil {
			return programs{}, err
		}
	}
	if err := owner.mustReach(ctx, c.options.Dir, "give Beryl a folder of its own, such as /var/lib/beryl, with --data"); err != nil {
		return programs{}, err
	}
	major, err := c.majorVersion()
	if err != nil {
		return programs{}, err
	}
	found, err := c.findPrograms(ctx, major, owner)
	if err != nil || major != anyMajor {
		return found, err
	}
	return found, c.create(ctx, found)
}

// holdsOnlyOurFiles is false for a folder such as a home, whose mode may be all that guards the rest.
func (c *Cluster) holdsOnlyOurFiles() bool {
	ours := []string{dataDir, draftDir, binariesDir, backupsDir, logFile, controlLock, usersLock, serverLock}
	entries, err := os.ReadDir(c.options.Dir)
	return err == nil && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return !slices.Contains(ours, entry.Name()) && !strings.HasPrefix(entry.Name(), ClientConfigFile)
	})
}

// majorVersion is that of the cluster, or anyMajor if there is none yet.
func (c *Cluster) majorVersion() (int, error) {
	content, err := os.ReadFile(filepath.Join(c.path(dataDir), "PG_VERSION"))
	if errors.Is(err, fs.ErrNotExist) {
		return anyMajor, nil
	} else if err != nil {
		return 0, c.unusable(err)
	}
	return strconv.Atoi(strings.TrimSpace(string(content)))
}

// create works beside the cluster's place and then renames, so an interrupted run leaves no half of one.
func (c *Cluster) create(ctx context.Context, with programs) error {
	fmt.Fprintln(c.options.Progress, "Creating a database in", c.options.Dir)
	draft := c.path(draftDir)
	if err := errors.Join(os.RemoveAll(draft), os.Mkdir(draft, 0o700), with.account.give(draft)); err != nil {
		return err
	}
	// Trust is safe: the only way in is a socket that no other account can reach.
	initdb := with.command(ctx, "initdb", "--pgdata", draft, "--username", superuser,
		"--encoding", "UTF8", "--locale", "C", "--auth-local", "trust", "--auth-host", "reject")
	if output, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	if err := os.Rename(draft, c.path(dataDir)); err != nil {
		return err
	}
	folder, err := os.Open(c.options.Dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
