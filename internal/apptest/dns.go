package apptest

import (
	"context"
	"net"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/dns/dnsmessage"
)

// Resolver asks ServeDNS alone.
func Resolver(t *testing.T, records *sync.Map) *net.Resolver {
	address := ServeDNS(t, records)
	return &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "udp", address)
	}}
}

// ServeDNS answers TXT questions on loopback from a map of names to texts.
func ServeDNS(t *testing.T, records *sync.Map) (address string) {
	conn, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	go func() {
		for packet := make([]byte, 1500); ; {
			size, from, err := conn.ReadFrom(packet)
			var message dnsmessage.Message
			if err != nil || message.Unpack(packet[:size]) != nil {
				return
			}
			question := message.Questions[0]
			message.Response, message.Authoritative, message.RCode = true, true, dnsmessage.RCodeNameError
			if text, found := records.Load(question.Name.String()); found && question.Type == dnsmessage.TypeTXT {
				message.RCode, message.Answers = dnsmessage.RCodeSuccess, []dnsmessage.Resource{{
					Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class},
					Body:   &dnsmessage.TXTResource{TXT: []string{text.(string)}},
				}}
			}
			answer, _ := message.Pack()
			_, _ = conn.WriteTo(answer, from)
		}
	}()
	return conn.LocalAddr().String()
}
