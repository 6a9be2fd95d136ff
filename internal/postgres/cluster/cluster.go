//go:build unix

package cluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"
)

// What the data folder holds.
const (
	dataDir     = "postgres"
	draftDir    = "postgres.new"
	binariesDir = "postgres-binaries"
	backupsDir  = "backups"
	logFile     = "postgres.log"
	controlLock = "control.lock" // held while a process starts or stops the server
	usersLock   = "users.lock"   // shared by the processes that use the server
	serverLock  = "server.lock"  // held by the server's own processes
)

const (
	superuser = "beryl"
	// patience bounds a start or a stop, which may have to replay or flush a large log.
	patience = 5 * time.Minute
)

// Cluster is one process's hold on the server in a data folder.
type Cluster struct {
	options Options
	hold    *os.File
	closed  atomic.Bool
	revival atomic.Pointer[failedRevival]
}

// Open makes the cluster if there is none, and starts its server unless that is running.
func Open(ctx context.Context, options Options) (*Cluster, error) {
	if options.Dir == "" {
		return nil, errors.New("--data is empty; name a folder, or leave it out")
	}
	var err error
	if options.Dir, err = filepath.Abs(options.Dir); err != nil {
		return nil, err
	}
	c := &Cluster{options: options}
	if _, err := os.Stat(c.path(dataDir)); options.MustExist && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no Beryl data; check --data, or run `beryl serve` first", options.Dir)
	}
	if err := os.MkdirAll(options.Dir, 0o711); err != nil {
		return nil, c.unusable(err)
	}
	control, err := waitForLock(ctx, c.path(controlLock), syscall.LOCK_EX)
	if err != nil {
		return nil, c.unusable(err)
	}
	defer control.Close()

	if c.hold, err = waitForLock(ctx, c.path(usersLock), syscall.LOCK_SH); err != nil {
		return nil, c.unusable(err)
	}
	if err := c.ensureRunning(ctx); err != nil {
		return nil, errors.Join(err, c.leave())
	}
	return c, nil
}

// URL names a database in the cluster. It sets all that PG* variables could otherwise change.
func (c *Cluster) URL(database string) string {
	server, _ := c.readPIDFile() // without one the URL fails to connect, which says as much
	settings := url.Values{
		"host": {server.socketDir}, "port": {server.port}, "user": {superuser},
		"sslmode": {"disable"}, "options": {""}, "target_session_attrs": {"any"},
	}
	return "postgres:///" + database + "?" + settings.Encode()
}

// Close lets go of the cluster, and stops its server if no other process holds it.
func (c *Cluster) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	control, err := waitForLock(ctx, c.path(controlLock), syscall.LOCK_EX)
	if err != nil {
		return err
	}
	defer control.Close()
	return c.leave()
}

func (c *Cluster) leave() error {
	c.closed.Store(true)
	// Closing alone would leave the lock with any child that is between fork and exec.
	if err := errors.Join(syscall.Flock(int(c.hold.Fd()), syscall.LOCK_UN), c.hold.Close()); err != nil {
		return err
	}
	if inUse, err := isLocked(c.path(usersLock)); err != nil || inUse {
		return err
	}
	return c.stop()
}

func (c *Cluster) path(name string) string { return filepath.Join(c.options.Dir, name) }

func (c *Cluster) unusable(cause error) error {
	return fmt.Errorf("this account cannot use the data folder %s; choose another with --data: %w", c.options.Dir, cause)
}
