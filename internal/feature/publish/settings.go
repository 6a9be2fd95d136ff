package publish

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/base/pageurl"
	"beryl/internal/base/secret"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
)

type settings = model.PublicationUpdateInput

// configure applies the settings that were sent.
func configure(ctx context.Context, call *op.Call, p *record.Page, in settings) (err error) {
	if err := refusePadding(p, in, call.Padded); err != nil && !call.Caller.IsLogin { // a person's form sends only what they changed
		return err
	}
	if in.DomainID != nil {
		if p.DomainID, err = findDomain(ctx, call, *in.DomainID); err != nil {
			return err
		}
	}
	if in.ExpiresAt != nil {
		if p.ExpiresAt, err = readExpiry(*in.ExpiresAt, call.Caller.Zone); err != nil {
			return err
		}
	}
	if in.Password != nil {
		if err := setPassword(p, *in.Password); err != nil {
			return err
		}
	}
	if change, now := in.Display, p.Display; change != nil {
		p.Display = model.Display{
			Title: optional.Or(now.Title, change.Title), Dates: optional.Or(now.Dates, change.Dates),
			Tags: optional.Or(now.Tags, change.Tags), Toc: optional.Or(now.Toc, change.Toc),
			Backlinks: optional.Or(now.Backlinks, change.Backlinks), Indexable: optional.Or(now.Indexable, change.Indexable),
		}
	}
	return setSlug(ctx, call, p, in.Slug)
}

func isBlank(sent *string) bool { return sent != nil && *sent == "" }

// refusePadding stops a model that fills every argument with "" from opening up a page. A blank
// that changes nothing gives it away, as do all three that can.
func refusePadding(p *record.Page, in settings, padded bool) error {
	removable := []struct {
		field, name    string
		blank, present bool
	}{
		{"password", "password", isBlank(in.Password), p.PasswordHash != nil},
		{"expires_at", "expiry", isBlank(in.ExpiresAt), p.ExpiresAt != nil},
		{"domain_id", "domain", isBlank(in.DomainID), p.DomainID != nil},
	}
	padded = padded || isBlank(in.Slug) || in.Display != nil && *in.Display == model.DisplayChange{}
	allBlank := true
	for _, setting := range removable {
		padded = padded || setting.blank && !setting.present
		allBlank = allBlank && setting.blank
	}
	for _, setting := range removable {
		if (padded || allBlank) && setting.blank && setting.present {
			return fault.Invalid(setting.field, "is blank beside other blanks, which looks like padding. "+
				"Leave it out to keep the page's %s, or send it as the only blank to remove that.", setting.name)
		}
	}
	return nil
}

func findDomain(ctx context.Context, call *op.Call, id string) (*uuid.UUID, error) {
	if id == "" {
		return nil, nil //nolint:nilnil // the main address
	}
	domains, err := call.DB.ListDomains(ctx)
	i := slices.IndexFunc(domains, func(domain db.ListDomainsRow) bool { return domain.ID.String() == id })
	switch {
	case err != nil:
		return nil, err
	case i < 0:
		return nil, fault.NotFound("domain_id", model.KindDomain)
	case !domains[i].Verified:
		return nil, fault.Invalid("domain_id", "is not verified yet. Ask the user to verify %s in the app, under Published.", domains[i].Host)
	default:
		return &domains[i].ID, nil
	}
}

func readExpiry(text string, zone *time.Location) (*time.Time, error) {
	if text == "" {
		return nil, nil //nolint:nilnil // never
	}
	instant, err := dates.Instant("expires_at", text, zone)
	if err == nil && !instant.After(time.Now()) {
		err = fault.Invalid("expires_at", "has passed. Send a later time, or take the page down with notes_unpublish.")
	}
	return &instant, err
}

// setPassword keeps the hash of a password that is sent again, and with it visitors' unlocks.
func setPassword(p *record.Page, sent string) error {
	const shortest, longest = 4, 72
	switch length := secret.PasswordLength(sent); {
	case sent == "":
		p.PasswordHash = nil
	case length < shortest || length > longest || strings.TrimSpace(sent) == "" || strings.ContainsAny(sent, "\r\n"):
		return fault.Invalid("password", `must be one line of %d to %d characters, or "" to remove it.`, shortest, longest)
	case p.PasswordHash == nil || !secret.PasswordMatches(sent, *p.PasswordHash):
		hash, err := secret.HashPassword(sent)
		p.PasswordHash = &hash
		return err
	}
	return nil
}

func setSlug(ctx context.Context, call *op.Call, p *record.Page, sent *string) error {
	switch {
	case p.Slug == "" && (sent == nil || isBlank(sent)):
		p.Slug = pageurl.RandomSlug()
	case sent == nil:
		return nil
	case isBlank(sent):
		return fault.Invalid("slug", "is blank. Leave it out to keep the page's address.")
	case !pageurl.IsSlug(*sent):
		return fault.Invalid("slug", "cannot be %s. Send %s.", fault.Excerpt(*sent), pageurl.SlugRule)
	default:
		p.Slug = *sent
	}
	claimed, err := call.DB.ClaimSlug(ctx, p.Slug, &p.NoteID, nil)
	if err == nil && !claimed {
		return fault.New(model.ErrorCodeSlugTaken, "The slug %s is or was another page's. Choose another.", p.Slug).At("slug")
	}
	return err
}
