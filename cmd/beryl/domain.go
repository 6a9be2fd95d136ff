package main

import (
	"context"
	"fmt"
	"net"
	"os"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/feature/domain"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/postgres"
)

type domainCommands struct {
	Add    domainAddCommand    `cmd:"" help:"Add a custom domain, and print its id."`
	Verify domainVerifyCommand `cmd:"" help:"Check a domain's TXT record, so that pages can use the domain."`
	List   domainListCommand   `cmd:"" help:"List the custom domains."`
	Remove domainRemoveCommand `cmd:"" help:"Remove a domain. Its pages go back to the main address."`
}

type domainAddCommand struct {
	storage
	Host      string     `arg:"" help:"A host name, such as notes.example.com."`
	Workspace *uuid.UUID `placeholder:"ID" help:"Whose it is. Needed if there are several workspaces."`
}

func (c *domainAddCommand) Run(ctx context.Context) error {
	var added db.Domain
	err := c.administer(ctx, "domain_add", func(admin *op.Admin) error {
		workspace, err := account.ChooseWorkspace(ctx, admin, c.Workspace)
		if err == nil {
			added, err = domain.Add(ctx, admin, workspace, c.Host)
		}
		return err
	})
	if err == nil {
		fmt.Println(added.ID)
		fmt.Fprintf(os.Stderr, "Point %s at this server and add this DNS record. Then run `beryl domain verify %[1]s`.\n\n    %s\n",
			added.Host, proofRecord(added))
	}
	return err
}

func proofRecord(of db.Domain) string {
	return fmt.Sprintf("%s TXT %q", domain.ProofName(of), of.Proof)
}

type domainVerifyCommand struct {
	storage
	Host string `arg:"" help:"The domain's host name."`
	DNS  string `placeholder:"HOST:PORT" help:"A DNS server to ask in place of the system's."`
}

func (c *domainVerifyCommand) Run(ctx context.Context) error {
	resolver := net.DefaultResolver
	if c.DNS != "" {
		resolver = &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, c.DNS)
		}}
	}
	return c.with(ctx, func(database *postgres.Database) error {
		found, err := domain.Find(ctx, db.New(database), c.Host)
		if err == nil {
			err = domain.Prove(ctx, resolver, found)
		}
		if err != nil {
			return err
		}
		return op.Administer(ctx, database, "domain_verify", func(admin *op.Admin) error { return domain.MarkVerified(ctx, admin, found) })
	})
}

type domainListCommand struct{ storage }

func (c *domainListCommand) Run(ctx context.Context) error {
	return c.administer(ctx, "domain_list", func(admin *op.Admin) error {
		domains, err := admin.DB.ListAllDomains(ctx, nil)
		if err != nil {
			return err
		}
		rows := [][]string{{"ID", "HOST", "WORKSPACE", "STATE"}}
		for _, each := range domains {
			state := "verified"
			if each.VerifiedAt == nil {
				state = "waiting for " + proofRecord(each)
			}
			rows = append(rows, []string{each.ID.String(), each.Host, each.WorkspaceID.String(), state})
		}
		return printTable(rows)
	})
}

type domainRemoveCommand struct {
	storage
	Host string `arg:"" help:"The domain's host name."`
}

func (c *domainRemoveCommand) Run(ctx context.Context) error {
	return c.administer(ctx, "domain_remove", func(admin *op.Admin) error { return domain.Remove(ctx, admin, c.Host) })
}
