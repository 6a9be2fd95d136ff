package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"

	"beryl/gen/db"
	"beryl/internal/base/observe"
	"beryl/internal/identity/notify"
	"beryl/internal/op/meaning"
	"beryl/internal/postgres"
	"beryl/internal/serve/jobs"
	"beryl/internal/serve/mcp"
	"beryl/internal/serve/outbound"
	"beryl/internal/serve/push"
	"beryl/internal/serve/rest"
	"beryl/internal/serve/server"
)

type serveCommand struct {
	storage
	Listen        string    `default:"${listen}" help:"The address to listen on."`
	BaseURL       origin    `placeholder:"URL" help:"The address that clients use, if it is not that one."`
	AllowedHost   []host    `placeholder:"HOST" help:"A further name by which clients reach Beryl, such as host.docker.internal, with a port if that is another."`
	RateLimit     uint32    `default:"3000" help:"The calls that a token can make in a minute; 0 lifts the limit."`
	TrustedProxy  []network `placeholder:"ADDRESS" help:"A reverse proxy's address or CIDR range. Forwarded headers count only from these."`
	AllowOutbound []network `placeholder:"ADDRESS" help:"An address or CIDR range that is not public, and that users may have Beryl call, as for an ntfy of your own."`
	KeepBackups   uint8     `default:"7" help:"How many daily backups the data folder keeps; 0 takes none."`
	MetricsListen string    `placeholder:"ADDRESS" help:"Serve Prometheus metrics and Go profiles on this address, such as 127.0.0.1:7421."`
	logging
	semantics
	Owner string `default:"owner@localhost" help:"The email of the user that the first start makes."`
}

// network is a CIDR range, or one address.
type network struct{ netip.Prefix }

func (n *network) UnmarshalText(text []byte) error {
	if address, err := netip.ParseAddr(string(text)); err == nil {
		n.Prefix = netip.PrefixFrom(address, address.BitLen())
		return nil
	}
	return n.Prefix.UnmarshalText(text)
}

func (c *serveCommand) Run(ctx context.Context) error {
	if c.SemanticURL != "" && c.SemanticModel == "" {
		return errors.New("--semantic-url needs --semantic-model, the name of a model that it serves")
	}
	// Listening comes first, so that a port in use is reported before anything is made.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	base := c.BaseURL.orListening(listener.Addr())
	c.startLogging()
	c.mayCreate = true
	return c.with(ctx, func(database *postgres.Database) error {
		if err := c.firstRun(ctx, database, base); err != nil {
			return err
		}
		if err := db.New(database).SetBaseURL(ctx, base.String()); err != nil {
			return err
		}
		if err := renewIndex(ctx, database); err != nil {
			return err
		}
		outside := outbound.System()
		for _, allowed := range c.AllowOutbound {
			outside.Allowed = append(outside.Allowed, allowed.Prefix)
		}
		defer jobs.Start(ctx, database, int(c.KeepBackups), notify.New(database, push.New(database, base, outside)).Workers())()
		options := server.Options{BaseURL: base, Network: &outside, CallsPerMinute: int(c.RateLimit)}
		if source := c.modelSource(); source != nil {
			var stop func()
			options.Meaning, stop = meaning.Start(ctx, database, source)
			defer stop()
		}
		_, options.Port, _ = net.SplitHostPort(listener.Addr().String()) // a TCP address has one
		for _, allowed := range c.AllowedHost {
			options.AllowedHosts = append(options.AllowedHosts, string(allowed))
		}
		for _, proxy := range c.TrustedProxy {
			options.TrustedProxies = append(options.TrustedProxies, proxy.Prefix)
		}
		if err := c.serveMetrics(ctx, database); err != nil {
			return err
		}
		handler := server.New(database, options)
		fmt.Fprintf(os.Stderr, "Beryl is listening on %s\n  App   %s\n  MCP   %s\n  REST  %s\n",
			listener.Addr(), base, base.String()+mcp.Path, base.String()+rest.Prefix)
		return server.Serve(ctx, listener, handler)
	})
}

func (c *serveCommand) serveMetrics(ctx context.Context, database *postgres.Database) error {
	if c.MetricsListen == "" {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.MetricsListen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --metrics-listen", err)
	}
	fmt.Fprintf(os.Stderr, "Metrics are at http://%s/metrics\n", listener.Addr())
	go func() {
		if err := server.Serve(ctx, listener, server.Metrics(database)); err != nil {
			slog.Error("metrics are no longer served", observe.Cause(err))
		}
	}()
	return nil
}
