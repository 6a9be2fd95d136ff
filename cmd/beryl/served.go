package main

import (
	"fmt"
	"net"
	"net/url"
	"strings"
)

// served says where the server is, to serve and to the commands that print an address on it.
type served struct {
	Listen  string `default:"${listen}" help:"The address that the server listens on."`
	BaseURL string `placeholder:"URL" help:"The address that clients use, if it is not that one."`
}

// Validate has kong refuse an address before a command does anything.
func (s served) Validate() error {
	_, err := s.baseURL(s.Listen)
	return err
}

func (s served) url(path string) string {
	base, _ := s.baseURL(s.Listen) // it has been validated
	return base.String() + path
}

// baseURL returns an origin: a scheme and a host, spelt as browsers spell them.
func (s served) baseURL(listening string) (*url.URL, error) {
	if s.BaseURL == "" {
		host, port, err := net.SplitHostPort(listening)
		if host == "" || net.ParseIP(host).IsUnspecified() {
			host = "localhost"
		}
		return &url.URL{Scheme: "http", Host: net.JoinHostPort(host, port)}, err
	}
	defaultPorts := map[string]string{"http": ":80", "https": ":443"}
	base, err := url.Parse(s.BaseURL)
	if err != nil || defaultPorts[base.Scheme] == "" || base.Hostname() == "" || strings.Trim(base.RequestURI(), "/") != "" {
		return nil, fmt.Errorf("--base-url %q must be http:// or https:// and a host, with no path", s.BaseURL)
	}
	return &url.URL{Scheme: base.Scheme, Host: strings.TrimSuffix(strings.ToLower(base.Host), defaultPorts[base.Scheme])}, nil
}
