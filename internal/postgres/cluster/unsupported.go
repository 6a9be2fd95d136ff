//go:build !unix

package cluster

import (
	"context"
	"errors"
	"net"
)

var errUnsupported = errors.New("the built-in PostgreSQL runs on Linux and macOS only; name a server with --database-url")

// Cluster cannot be opened on this system.
type Cluster struct{}

// Open fails on this system.
func Open(context.Context, Options) (*Cluster, error) { return nil, errUnsupported }

// URL is empty on this system.
func (*Cluster) URL(string) string { return "" }

// Dial fails on this system.
func (*Cluster) Dial(context.Context, string, string) (net.Conn, error) { return nil, errUnsupported }

// Close does nothing on this system.
func (*Cluster) Close() error { return nil }

// WithBackups fails on this system.
func (*Cluster) WithBackups(context.Context, func(string, func() (int64, error)) error) error {
	return errUnsupported
}
