//go:build unix

package cluster

import (
	"context"
	"os"
	"path/filepath"
	"syscall"
)

// WithBackups lends the folder of backups to one process at a time, with a way to ask how many bytes are free there.
func (c *Cluster) WithBackups(ctx context.Context, work func(dir string, free func() (int64, error)) error) error {
	dir := c.path(backupsDir)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock, err := waitForLock(ctx, filepath.Join(dir, ".lock"), syscall.LOCK_EX)
	if err != nil {
		return err
	}
	defer lock.Close()
	return work(dir, func() (int64, error) { return freeBytes(dir) })
}

func freeBytes(dir string) (int64, error) {
	var disk syscall.Statfs_t
	err := syscall.Statfs(dir, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err //nolint:unconvert // the types differ between systems
}
