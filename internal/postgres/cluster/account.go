//go:build unix

package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

// account is who PostgreSQL runs as when Beryl runs as root. Nil means Beryl's own account.
type account syscall.Credential

// account returns the owner of the cluster, or for a new one the first unprivileged account there is.
func (c *Cluster) account() (*account, error) {
	if os.Geteuid() != 0 {
		return nil, nil //nolint:nilnil // see account
	}
	if info, err := os.Stat(c.path(dataDir)); err == nil {
		if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 0 {
			return &account{Uid: owner.Uid, Gid: owner.Gid}, nil
		}
		return nil, fmt.Errorf("%s belongs to root, which PostgreSQL does not run as; chown -R it to another account", c.path(dataDir))
	}
	for _, name := range []string{"beryl", "postgres", "nobody"} {
		found, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.ParseUint(found.Uid, 10, 32)
		gid, gidErr := strconv.ParseUint(found.Gid, 10, 32)
		if uidErr == nil && gidErr == nil {
			return &account{Uid: uint32(uid), Gid: uint32(gid)}, nil
		}
	}
	return nil, errors.New("PostgreSQL does not run as root; add an account named beryl for it")
}

// command runs a program as the account, in a session of its own so that Ctrl-C reaches only Beryl,
// and with none of the host's locale or PG* settings.
func (a *account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C", "TZ=UTC", "PATH=/usr/bin:/bin"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Credential: (*syscall.Credential)(a)}
	return cmd
}

func (a *account) give(path string) error {
	if a == nil {
		return nil
	}
	return os.Chown(path, int(a.Uid), int(a.Gid))
}

// admit lets the account pass through one of Beryl's own folders without listing it.
func (a *account) admit(dir string) error {
	if a == nil {
		return nil
	}
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	return os.Chmod(dir, info.Mode()|0o011)
}

func (a *account) mustReach(ctx context.Context, path, remedy string) error {
	if a == nil || a.command(ctx, "/bin/sh", "-c", `test -x "$0"`, path).Run() == nil {
		return nil
	}
	name := strconv.Itoa(int(a.Uid))
	if found, err := user.LookupId(name); err == nil {
		name = found.Username
	}
	return fmt.Errorf("under root PostgreSQL runs as the account %s, which cannot reach %s; %s", name, path, remedy)
}
