package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"strings"

	"beryl/internal/op"
)

const defaultListen = "127.0.0.1:7420"

// origin is a scheme and a host, spelt as browsers spell them.
type origin struct{ url *url.URL }

func (o *origin) UnmarshalText(text []byte) error {
	if len(text) == 0 { // a variable that is set to nothing
		return nil
	}
	defaultPorts := map[string]string{"http": ":80", "https": ":443"}
	base, err := url.Parse(string(text))
	if err != nil || defaultPorts[base.Scheme] == "" || base.Hostname() == "" || strings.Trim(base.RequestURI(), "/") != "" {
		return fmt.Errorf("%q must be http:// or https:// and a host, with no path", text)
	}
	o.url = &url.URL{Scheme: base.Scheme, Host: strings.TrimSuffix(strings.ToLower(base.Host), defaultPorts[base.Scheme])}
	return nil
}

// orListening falls back on the address that the server listens on.
func (o origin) orListening(address net.Addr) *url.URL {
	host, port, _ := net.SplitHostPort(address.String()) // a TCP address has both
	if net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return cmp.Or(o.url, &url.URL{Scheme: "http", Host: net.JoinHostPort(host, port)})
}

// host is a name or an address, with a port or without.
type host string

func (h *host) UnmarshalText(text []byte) error {
	if parsed, err := url.Parse("//" + string(text)); err != nil || parsed.Host != string(text) || parsed.Hostname() == "" || strings.Contains(parsed.Host, "*") {
		return fmt.Errorf("%q must be one host name, such as host.docker.internal or beryl:7420, with no scheme or path", text)
	}
	*h = host(text)
	return nil
}

// linking is the flags of a command that prints an address on the server.
type linking struct {
	storage
	BaseURL origin `placeholder:"URL" help:"The address that clients use, if it is not the one that was last served."`
}

// printLink runs the privileged transaction that makes a path.
func (l linking) printLink(ctx context.Context, name string, makePath func(*op.Admin) (string, error)) error {
	var base, path string
	err := l.administer(ctx, name, func(admin *op.Admin) (err error) {
		if base, err = admin.DB.GetBaseURL(ctx); err == nil {
			path, err = makePath(admin)
		}
		return err
	})
	if err != nil {
		return err
	}
	if l.BaseURL.url != nil {
		base = l.BaseURL.url.String()
	}
	fmt.Println(cmp.Or(base, "http://"+defaultListen) + path)
	return nil
}
