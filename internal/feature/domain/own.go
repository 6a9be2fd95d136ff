package domain

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// AddOwn is Add for an owner in the app.
func AddOwn(ctx context.Context, call *op.LoginCall, in model.DomainAddInput) (proof model.DomainProof, err error) {
	err = call.Administer(ctx, func(admin *op.Admin) error {
		added, err := Add(ctx, admin, call.Caller.WorkspaceID, in.Host)
		proof = proofOf(added)
		return err
	})
	return proof, err
}

func proofOf(domain db.Domain) model.DomainProof {
	return model.DomainProof{ID: domain.ID, Name: ProofName(domain), Value: domain.Proof}
}

// ListProofs returns those of the workspace's unverified domains.
func ListProofs(ctx context.Context, call *op.LoginCall, _ model.NoInput) (model.DomainProofList, error) {
	domains, err := call.DB.ListAllDomains(ctx, &call.Caller.WorkspaceID)
	proofs := []model.DomainProof{}
	for _, domain := range domains {
		if domain.VerifiedAt == nil {
			proofs = append(proofs, proofOf(domain))
		}
	}
	return model.DomainProofList{Proofs: proofs}, err
}

// VerifyOwn asks DNS before it begins a privileged transaction, which every sign-in would wait for.
func VerifyOwn(ctx context.Context, call *op.LoginCall, in model.DomainInput) (model.Done, error) {
	domain, err := findOwn(ctx, call, in.ID)
	if err != nil {
		return model.Done{}, err
	} else if err := Prove(ctx, call.Options.Resolver, domain); err != nil {
		return model.Done{}, err
	}
	return model.Done{}, call.Administer(ctx, func(admin *op.Admin) error { return MarkVerified(ctx, admin, domain) })
}

// RemoveOwn is Remove for an owner in the app.
func RemoveOwn(ctx context.Context, call *op.LoginCall, in model.DomainInput) (model.Done, error) {
	domain, err := findOwn(ctx, call, in.ID)
	if err != nil {
		return model.Done{}, err
	}
	return model.Done{}, call.Administer(ctx, func(admin *op.Admin) error { return Remove(ctx, admin, domain.Host) })
}

func findOwn(ctx context.Context, call *op.LoginCall, id uuid.UUID) (db.Domain, error) {
	domains, err := call.DB.ListAllDomains(ctx, &call.Caller.WorkspaceID)
	if at := slices.IndexFunc(domains, func(domain db.Domain) bool { return domain.ID == id }); at >= 0 {
		return domains[at], nil
	}
	return db.Domain{}, cmp.Or[error](err, fault.NotFound("id", model.KindDomain))
}
