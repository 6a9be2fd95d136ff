//go:build unix

package cluster

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// pidFile is what a server says of itself in postmaster.pid.
type pidFile struct {
	pid             int
	port, socketDir string
	ready           bool
}

// The lines of postmaster.pid, as PostgreSQL's pidfile.h numbers them, from zero.
const (
	pidLine, portLine, socketDirLine, statusLine = 0, 3, 4, 7
)

func (c *Cluster) pidFilePath() string { return filepath.Join(c.path(dataDir), "postmaster.pid") }

func (c *Cluster) readPIDFile() (pidFile, error) {
	content, err := os.ReadFile(c.pidFilePath())
	if err != nil {
		return pidFile{}, err
	}
	var lines [statusLine + 1]string // a server that is starting has not written them all
	copy(lines[:], strings.Split(string(content), "\n"))
	pid, err := strconv.Atoi(lines[pidLine])
	if err != nil || pid <= 0 {
		return pidFile{}, errors.New("postmaster.pid names no server")
	}
	return pidFile{pid, lines[portLine], lines[socketDirLine], strings.TrimSpace(lines[statusLine]) == "ready"}, nil
}
