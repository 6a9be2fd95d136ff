package session

import (
	"context"
	"net"
	"slices"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/feature/domain"
	"beryl/internal/op"
)

// Domain is a custom domain with its proof.
type Domain = db.Domain

// Domains lists the current workspace's, but not to a guest.
func (p *Person) Domains(ctx context.Context) ([]Domain, error) {
	if p.IsGuest() {
		return nil, nil
	}
	return db.New(p.database).ListAllDomains(ctx, &p.WorkspaceID)
}

// AddDomain adds one that is yet to be verified.
func (p *Person) AddDomain(ctx context.Context, host string) error {
	return p.manage(ctx, p.WorkspaceID, "domain_add", func(admin *op.Admin) error {
		_, err := domain.Add(ctx, admin, p.WorkspaceID, host)
		return err
	})
}

// VerifyDomain looks for its proof. It asks DNS first, since every sign-in waits for a privileged transaction.
func (p *Person) VerifyDomain(ctx context.Context, resolver *net.Resolver, host string) error {
	own, err := p.ownDomain(ctx, host)
	if err == nil {
		err = domain.Prove(ctx, resolver, own)
	}
	if err != nil {
		return err
	}
	return p.manage(ctx, p.WorkspaceID, "domain_verify", func(admin *op.Admin) error { return domain.MarkVerified(ctx, admin, own) })
}

// RemoveDomain sends its pages back to the main address.
func (p *Person) RemoveDomain(ctx context.Context, host string) error {
	if _, err := p.ownDomain(ctx, host); err != nil {
		return err
	}
	return p.manage(ctx, p.WorkspaceID, "domain_remove", func(admin *op.Admin) error { return domain.Remove(ctx, admin, host) })
}

func (p *Person) ownDomain(ctx context.Context, host string) (Domain, error) {
	domains, err := p.Domains(ctx)
	if at := slices.IndexFunc(domains, func(each Domain) bool { return each.Host == host }); at >= 0 {
		return domains[at], nil
	} else if err == nil {
		err = fault.New(model.ErrorCodeNotFound, "This workspace has no such domain.")
	}
	return Domain{}, err
}
