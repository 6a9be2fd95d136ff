//go:build unix

package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

const (
	port = "5432" // only the socket's name: the server does not listen on TCP
	// macOS allows a socket's path the fewest bytes.
	longestSocketPath = 103
)

// ensureRunning returns once the server takes connections. The caller holds the control lock.
func (c *Cluster) ensureRunning(ctx context.Context) error {
	started := false
	return poll(ctx, func() (bool, error) {
		if conn, err := c.dial(ctx); err == nil {
			return true, conn.Close()
		}
		// While the lock is taken the server is starting, or a killed one's workers are leaving.
		lock, err := tryLock(c.path(serverLock), syscall.LOCK_EX)
		if lock == nil {
			return false, err
		}
		defer lock.Close()
		if started {
			return false, c.whyNotStarted()
		}
		started = true
		return false, c.start(ctx, lock)
	})
}

func (c *Cluster) dial(ctx context.Context) (net.Conn, error) {
	server, err := c.readPIDFile()
	if err != nil {
		return nil, err
	}
	if !server.ready {
		return nil, errors.New("PostgreSQL is not ready")
	}
	return new(net.Dialer).DialContext(ctx, "unix", socketPath(server.socketDir, server.port))
}

// start launches the server, which inherits the lock and so holds it until its last process ends.
func (c *Cluster) start(ctx context.Context, lock *os.File) error {
	programs, err := c.prepare(ctx)
	if err != nil {
		return err
	}
	c.forgetDeadServer()
	socketDir, err := c.socketDir(programs.account)
	if err != nil {
		return err
	}
	log, err := os.OpenFile(c.path(logFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()

	// The server outlives this call, and this process too if another one uses it.
	server := programs.command(context.WithoutCancel(ctx), "postgres", "-D", c.path(dataDir), "-p", port,
		"-c", "listen_addresses=",
		"-c", `unix_socket_directories="`+strings.ReplaceAll(socketDir, `"`, `""`)+`"`,
		"-c", "unix_socket_permissions=0700",
		"-c", "fsync=on",
		"-c", "autovacuum_naptime=3s", // a vault can be loaded in the default minute, all of it on blind plans
		"-c", "log_checkpoints=off",
		"-c", "log_error_verbosity=terse", // details would quote users' text
	)
	server.Stdout, server.Stderr, server.ExtraFiles = log, log, []*os.File{lock}
	if err := server.Start(); err != nil {
		return fmt.Errorf("start PostgreSQL: %w", err)
	}
	go server.Wait() //nolint:errcheck // reaps it; the log says how it ended
	return os.WriteFile(c.path(serverLock), []byte(strconv.Itoa(server.Process.Pid)), 0o600)
}

// forgetDeadServer removes the files of a server that was killed. PostgreSQL would refuse to start
// if another process, or a zombie, now had the pid in them. A server started by hand is left alone.
func (c *Cluster) forgetDeadServer() {
	ours, _ := os.ReadFile(c.path(serverLock))
	if server, err := c.readPIDFile(); err == nil && strconv.Itoa(server.pid) == string(ours) {
		c.removeSocket(server)
		_ = os.Remove(c.pidFilePath())
	}
}

// socketDir is a folder that only the server's account can enter: the cluster's own if that is short enough.
func (c *Cluster) socketDir(owner *account) (string, error) {
	if len(socketPath(c.path(dataDir), port)) <= longestSocketPath {
		return c.path(dataDir), nil
	}
	dir, err := os.MkdirTemp("/tmp", "beryl-")
	if err != nil {
		return "", err
	}
	return dir, owner.give(dir)
}

// removeSocket tidies up; whatever stays does no harm that the server would not report.
func (c *Cluster) removeSocket(server pidFile) {
	socket := socketPath(server.socketDir, server.port)
	if !filepath.IsAbs(socket) {
		return
	}
	_ = os.Remove(socket)
	_ = os.Remove(socket + ".lock")
	_ = os.Remove(server.socketDir) // only succeeds for an empty, temporary folder
}

// stop shuts the server down and waits for it. The caller holds the control lock.
func (c *Cluster) stop() error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var stopping pidFile
	err := poll(ctx, func() (bool, error) {
		if running, err := isLocked(c.path(serverLock)); err != nil || !running {
			return true, err
		}
		if server, err := c.readPIDFile(); err == nil && stopping.pid == 0 {
			stopping = server
			_ = syscall.Kill(server.pid, syscall.SIGINT) // "fast" shutdown; it may be gone already
		}
		return false, nil
	})
	if err != nil {
		return fmt.Errorf("stop PostgreSQL: %w", err)
	}
	c.removeSocket(stopping)
	return nil
}

// whyNotStarted looks at the disk first, since a full one may have kept the cause out of the log.
func (c *Cluster) whyNotStarted() error {
	const logSegment, lines = 16 << 20, 10
	if free, err := freeBytes(c.path(dataDir)); err == nil && free < 2*logSegment {
		return fmt.Errorf("PostgreSQL did not start in %s: %w", c.options.Dir, syscall.ENOSPC)
	}
	content, _ := os.ReadFile(c.path(logFile))
	all := strings.Split(strings.TrimSpace(string(content)), "\n")
	return fmt.Errorf("PostgreSQL did not start; %s ends:\n%s", c.path(logFile), strings.Join(all[max(0, len(all)-lines):], "\n"))
}

func socketPath(dir, port string) string { return filepath.Join(dir, ".s.PGSQL."+port) }
