package publish

import (
	"context"
	"errors"
	"slices"
	"strings"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/link"
	"beryl/internal/markdown"
	"beryl/internal/op"
	"beryl/internal/tag"
)

// takeText puts a note's current text in a page, and returns the links that visitors could not follow.
// All of it is drawn from the text as it is shown, so nothing comes from a comment or the frontmatter.
func (p *publication) takeText(ctx context.Context, call *op.Call, note db.Note) ([]model.BrokenLink, error) {
	body, err := markdown.WithoutPrivate(note.Body)
	if err != nil {
		return nil, err
	}
	var shown []markdown.Reference
	page, err := markdown.Render(markdown.Source{Text: body, Resolve: func(to markdown.Reference) markdown.Target {
		shown = append(shown, to)
		return markdown.Target{}
	}}, "")
	if err != nil {
		return nil, err
	}
	p.Title, p.Body, p.Tags, p.Summary = note.Title, body, tag.Union(note.Tags, page.Tags), page.Summary
	p.NoteVersion, p.Timezone, p.FirstHeading = note.Version, call.Caller.Zone.String(), ""
	if len(page.Headings) > 0 {
		p.FirstHeading = page.Headings[0].Text
	}
	return p.fixLinks(ctx, call, shown)
}

// fixLinks ties each link to the id that it has for the caller now.
func (p *publication) fixLinks(ctx context.Context, call *op.Call, shown []markdown.Reference) ([]model.BrokenLink, error) {
	states, err := call.DB.ListLinkStates(ctx, p.NoteID)
	if err != nil {
		return nil, err
	}
	targets, embedded := map[string]db.ListLinkStatesRow{}, map[string]bool{}
	for _, state := range states {
		targets[state.Written] = state
	}
	for _, to := range shown {
		written := link.Key(to.Target)
		embedded[written] = embedded[written] || to.Embed
	}

	p.links = nil
	broken, done := []model.BrokenLink{}, map[string]bool{}
	for _, to := range shown {
		written := link.Key(to.Target)
		if done[written] {
			continue
		}
		done[written] = true
		target, exists := targets[written]
		if !exists {
			broken = append(broken, model.BrokenLink{Target: ifReadable(call, to.Target), Reason: model.BrokenReasonMissing})
			continue
		}
		reason, err := p.whyBroken(ctx, call, target)
		if err != nil {
			return nil, err
		}
		if reason != "" {
			broken = append(broken, model.BrokenLink{Target: ifReadable(call, to.Target), ID: &target.ID, Reason: reason})
		}
		if reason != model.BrokenReasonNotAllowed {
			p.links = append(p.links, db.ListPublicationLinksRow{Written: written, TargetID: target.ID, Embeds: embedded[written]})
		}
	}
	slices.SortFunc(p.links, func(a, b db.ListPublicationLinksRow) int { return strings.Compare(a.Written, b.Written) })
	return broken, nil
}

// whyBroken is empty for a link that works.
func (p *publication) whyBroken(ctx context.Context, call *op.Call, target db.ListLinkStatesRow) (model.BrokenReason, error) {
	switch {
	case target.Kind == model.KindFile && target.ProjectID != nil:
		// Using a file publishes it, which is not a viewer's to decide.
		err := call.AuthorizeRole(ctx, *target.ProjectID, model.RoleEditor)
		if _, refused := errors.AsType[*fault.Error](err); refused {
			return model.BrokenReasonNotAllowed, nil
		}
		return "", err
	case target.Kind == model.KindFile, target.Live, target.ID == p.NoteID:
		return "", nil
	case target.Online:
		return model.BrokenReasonExpired, nil
	default:
		return model.BrokenReasonUnpublished, nil
	}
}
