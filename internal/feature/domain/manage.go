package domain

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/net/idna"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

var hostNames = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))

// readHost returns a host name as browsers send it.
func readHost(text string) (string, error) {
	host, err := hostNames.ToASCII(strings.TrimSuffix(strings.TrimSpace(text), "."))
	if _, notAddress := netip.ParseAddr(host); err != nil || notAddress == nil || !strings.Contains(host, ".") {
		return "", fault.Refusal("%q is not a host name; give one such as notes.example.com, with no scheme, port or path", text)
	}
	return host, nil
}

// Add gives a workspace a domain that is yet to be verified.
func Add(ctx context.Context, admin *op.Admin, workspace uuid.UUID, host string) (db.Domain, error) {
	host, err := readHost(host)
	if err != nil {
		return db.Domain{}, err
	}
	domain := db.Domain{WorkspaceID: workspace, ID: op.NewID(), Host: host, Proof: "beryl-verify=" + rand.Text()}
	added, err := admin.DB.CreateDomain(ctx, db.CreateDomainParams{WorkspaceID: workspace, ID: domain.ID, Host: host, Proof: domain.Proof})
	if err != nil {
		return domain, err
	} else if added == 0 {
		return domain, fault.Refusal("%s has been added already", host)
	}
	return domain, admin.Record(ctx, workspace, entry(domain, "host", nil, host))
}

// Find returns the domain with a host name.
func Find(ctx context.Context, queries *db.Queries, host string) (db.Domain, error) {
	host, err := readHost(host)
	if err != nil {
		return db.Domain{}, err
	}
	domain, err := queries.GetDomain(ctx, host)
	if errors.Is(err, pgx.ErrNoRows) {
		err = fmt.Errorf("%w; `beryl domain add` adds it", fault.Refusal("there is no domain %s", host))
	}
	return domain, err
}

// Remove deletes a domain. Its pages go back to the main address, which has been redirecting to them.
func Remove(ctx context.Context, admin *op.Admin, host string) error {
	domain, err := Find(ctx, admin.DB, host)
	if err != nil {
		return err
	}
	pages, err := admin.DB.LeaveDomain(ctx, domain.WorkspaceID, &domain.ID)
	if err != nil {
		return err
	}
	entries := []history.Entry{entry(domain, "host", domain.Host, nil)}
	for _, page := range pages {
		entries = append(entries, history.Entry{
			Kind: model.KindPublication, RecordID: page.NoteID, ProjectID: page.ProjectID, Version: page.Version,
			Fields: map[string]history.Change{"domain_id": {From: domain.ID}},
		})
	}
	if err := admin.DB.DeleteDomain(ctx, domain.WorkspaceID, domain.ID); err != nil {
		return err
	}
	return admin.Record(ctx, domain.WorkspaceID, entries...)
}

func entry(domain db.Domain, field string, from, to any) history.Entry {
	return history.Entry{Kind: model.KindDomain, RecordID: domain.ID, Fields: map[string]history.Change{field: {From: from, To: to}}}
}
