// Package domain is what happens to custom domains. A token can only list them.
package domain

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/op"
)

// List returns the workspace's domains.
func List(ctx context.Context, call *op.Call, _ model.DomainsListInput) (model.DomainList, error) {
	rows, err := call.DB.ListDomains(ctx)
	domains := make([]model.Domain, len(rows))
	for i, row := range rows {
		domains[i] = model.Domain{ID: row.ID, Host: row.Host, Verified: row.Verified}
	}
	return model.DomainList{Domains: domains, Count: len(domains)}, err
}
