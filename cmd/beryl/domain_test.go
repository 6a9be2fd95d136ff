//go:build unix

package main

import (
	"net"
	"net/http"
	"regexp"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/dns/dnsmessage"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

// serveDNS answers TXT questions on loopback from a map of names to texts.
func serveDNS(t *testing.T, records *sync.Map) (address string) {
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

func TestADomainIsAddedVerifiedUsedAndRemoved(t *testing.T) {
	const host = "xn--bcher-kva.example"
	in, records := install(t), new(sync.Map)
	in.env = append(in.env, "BERYL_DATABASE_URL="+apptest.EmptyDatabase(t), "BERYL_DNS="+serveDNS(t, records))
	server := in.serve()
	client := apptest.NewClient(t, apptest.MCP, server.url,
		in.run("token", "create", "--user", "owner@localhost", "--name", "t", "--scopes", "write:notes,publish:notes"), "")
	visitor, page := client.Visitor(), client.NewPage(args{"title": "n"}, nil)

	for _, bad := range []string{"https://a.example", "a.example:80", "localhost", "127.0.0.1", "*.a.example"} {
		assert.Contains(t, in.fail("domain", "add", bad), "not a host name")
	}
	id := in.run("domain", "add", "Bücher.Example.")
	assert.Contains(t, in.fail("domain", "add", host), "already")
	client.Refuses(model.ErrorCodeInvalidArgument, "domain_id", "notes_publish", args{"id": page.ID, "domain_id": id})

	assert.Contains(t, in.fail("domain", "verify", host), "_beryl."+host)
	records.Store("_beryl."+host+".", "beryl-verify=WRONG")
	assert.Contains(t, in.fail("domain", "verify", host), "WRONG")
	records.Store("_beryl."+host+".", regexp.MustCompile(`beryl-verify=\w+`).FindString(in.run("domain", "list")))
	in.run("domain", "verify", "bücher.example")

	listed := apptest.Do[model.DomainList](client, "domains_list", nil).Domains
	assert.Equal(t, []any{id, host, true}, []any{listed[0].ID.String(), listed[0].Host, listed[0].Verified})
	custom := client.Publish(page.ID, args{"domain_id": id})
	assert.Contains(t, custom.URL, host)
	visitor.Read(custom.URL)

	in.run("user", "add", "second@localhost")
	assert.Contains(t, in.fail("domain", "add", "other.example"), "--workspace")

	in.run("domain", "remove", host)
	assert.Equal(t, http.StatusForbidden, visitor.Get(custom.URL).Status)
	visitor.Read(page.URL)
}
