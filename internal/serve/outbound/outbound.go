// Package outbound is the one guard on the addresses that users can have Beryl call.
package outbound

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"time"
)

// Network is how the outside is reached.
type Network struct {
	LookUp func(ctx context.Context, network, host string) ([]netip.Addr, error)
	// Dial is given only addresses, never names.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	TLS  *tls.Config
	// Allowed are ranges that are not public, and that the operator has opened.
	Allowed []netip.Prefix
}

// System is the real one.
func System() Network {
	return Network{LookUp: net.DefaultResolver.LookupNetIP, Dial: new(net.Dialer).DialContext}
}

// ErrNotPublic is the guard's refusal.
var ErrNotPublic = errors.New("no public address")

// Client follows no redirect, and uses no proxy, which would be dialled in the address's place.
func (n Network) Client(timeout time.Duration) *http.Client {
	return &http.Client{
		Timeout:       timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport:     &http.Transport{DialContext: n.dialPublic, TLSClientConfig: n.TLS, DisableKeepAlives: true, MaxResponseHeaderBytes: 16 << 10},
	}
}

// dialPublic dials the very addresses that it has checked, so a name cannot change in between.
func (n Network) dialPublic(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	found, err := n.LookUp(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	err = ErrNotPublic
	for _, ip := range found {
		if ip = ip.Unmap(); IsPublic(ip) || slices.ContainsFunc(n.Allowed, func(block netip.Prefix) bool { return block.Contains(ip) }) {
			var conn net.Conn
			if conn, err = n.Dial(ctx, network, net.JoinHostPort(ip.String(), port)); err == nil {
				return conn, nil
			}
		}
	}
	return nil, err
}

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// reserved are the other special-purpose ranges, and those that wrap an IPv4 address.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("192.0.2.0/24"), netip.MustParsePrefix("192.88.99.0/24"), netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("198.51.100.0/24"), netip.MustParsePrefix("203.0.113.0/24"), netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/23"), netip.MustParsePrefix("2001:db8::/32"), netip.MustParsePrefix("2002::/16"), netip.MustParsePrefix("3fff::/20"),
	}
)

// IsPublic is false of loopback, private and other special addresses.
func IsPublic(ip netip.Addr) bool {
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && (ip.Is4() || globalIPv6.Contains(ip)) &&
		!slices.ContainsFunc(reserved, func(block netip.Prefix) bool { return block.Contains(ip) })
}
