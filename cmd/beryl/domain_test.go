//go:build unix

package main

import (
	"net/http"
	"regexp"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestADomainIsAddedVerifiedUsedAndRemoved(t *testing.T) {
	const host = "xn--bcher-kva.example"
	in, records := install(t), new(sync.Map)
	in.env = append(in.env, "BERYL_DATABASE_URL="+apptest.EmptyDatabase(t), "BERYL_DNS="+apptest.ServeDNS(t, records))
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
