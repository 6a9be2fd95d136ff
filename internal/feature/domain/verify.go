package domain

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"beryl/gen/db"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// ProofName is where a domain's TXT record goes. It has a name of its own because a CNAME can have no other record.
func ProofName(domain db.Domain) string { return "_beryl." + domain.Host }

// Prove looks for a domain's TXT record. That can be slow, so it belongs in no privileged transaction.
func Prove(ctx context.Context, resolver *net.Resolver, domain db.Domain) error {
	lookup, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	records, err := resolver.LookupTXT(lookup, ProofName(domain)+".") // the dot keeps search domains out
	if !slices.Contains(records, domain.Proof) {
		found := fmt.Sprintf("found %q", records)
		if failure, ok := errors.AsType[*net.DNSError](err); ok {
			found = failure.Err // the whole error names the system's server, even if another was asked
		}
		return fault.Refusal("%s needs a TXT record %q (%s); a new record can take a while to show", ProofName(domain), domain.Proof, found)
	}
	return nil
}

// MarkVerified follows Prove.
func MarkVerified(ctx context.Context, admin *op.Admin, domain db.Domain) error {
	if changed, err := admin.DB.VerifyDomain(ctx, domain.WorkspaceID, domain.ID); err != nil || changed == 0 {
		return err
	}
	return admin.Record(ctx, domain.WorkspaceID, entry(domain, "verified", false, true))
}
