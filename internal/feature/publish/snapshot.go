package publish

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/record/link"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tag"
)

// takeText puts a note's current text in a page, and returns what its publisher should know first.
// All of it is drawn from the text as it is shown, so nothing comes from a comment or the frontmatter.
func takeText(ctx context.Context, call *op.Call, p *record.Page, note db.Note) (state model.PublicationState, err error) {
	public, err := markdown.WithoutPrivate(note.Body)
	if err != nil {
		return state, err
	}
	if public.Unclosed != "" {
		where := ""
		if call.Caller.Holds(model.ScopeReadNotes) {
			where = " in the line " + fault.Excerpt(public.Unclosed)
		}
		state.Warning = new("A comment" + where + " is never closed, so the page ends there.")
	}
	page, written, err := markdown.Survey(public.Text)
	if err != nil {
		return state, err
	}
	state.ShownAsCode = page.Undrawn
	shown := references{first: map[string]markdown.Reference{}}
	for _, each := range written {
		shown.add(each)
	}
	p.Title, p.Body, p.Tags, p.Summary = note.Title, public.Text, tag.Union(note.Tags, page.Tags), page.Summary
	p.NoteVersion, p.Timezone, p.FirstHeading = note.Version, call.Caller.Zone.String(), ""
	if len(page.Headings) > 0 {
		p.FirstHeading = page.Headings[0].Text
	}
	served := p.Links
	if state.BrokenLinks, err = fixLinks(ctx, call, p, note, shown); err != nil {
		return state, err
	}
	state.PrivateFiles, err = privateFiles(ctx, call, p, note, served)
	return state, err
}

// references are those that a page shows, each once and in order.
type references struct {
	keys []string
	// first is the first use of each key, marked as an embed if any use is one.
	first map[string]markdown.Reference
}

func (r *references) add(to markdown.Reference) {
	key := link.Key(to.Target)
	if earlier, seen := r.first[key]; seen {
		to.Target, to.Embed = earlier.Target, to.Embed || earlier.Embed
	} else {
		r.keys = append(r.keys, key)
	}
	r.first[key] = to
}

// fixLinks ties each link to the id that it has for the caller now, and returns those that are broken.
func fixLinks(ctx context.Context, call *op.Call, p *record.Page, note db.Note, shown references) ([]model.BrokenLink, error) {
	targets, err := targetsOf(ctx, call, note, shown.keys)
	if err != nil {
		return nil, err
	}

	p.Links = nil
	broken := []model.BrokenLink{}
	for _, key := range shown.keys {
		to := shown.first[key]
		target, exists := targets[key]
		if !exists {
			broken = append(broken, model.BrokenLink{Target: ifReadable(call, to.Target), Reason: model.BrokenReasonMissing})
			continue
		}
		reason, err := whyBroken(ctx, call, p, target)
		if err != nil {
			return nil, err
		}
		if reason != "" {
			broken = append(broken, model.BrokenLink{Target: ifReadable(call, to.Target), ID: &target.ID, Reason: reason})
		}
		if reason != model.BrokenReasonNotAllowed {
			p.Links = append(p.Links, db.ListPublicationLinksRow{Written: key, TargetID: target.ID, Embeds: to.Embed})
		}
	}
	slices.SortFunc(p.Links, func(a, b db.ListPublicationLinksRow) int { return strings.Compare(a.Written, b.Written) })
	return broken, nil
}

// targetsOf returns where some of a page's links lead.
func targetsOf(ctx context.Context, call *op.Call, note db.Note, keys []string) (map[string]db.ListLinkStatesRow, error) {
	ids, err := link.Resolve(ctx, call, &note, keys...)
	if err != nil {
		return nil, err
	}
	states, err := call.DB.ListLinkStates(ctx, slices.Collect(maps.Values(ids)))
	byID, targets := map[uuid.UUID]db.ListLinkStatesRow{}, map[string]db.ListLinkStatesRow{}
	for _, state := range states {
		byID[state.ID] = state
	}
	for key, id := range ids {
		if state, isLive := byID[id]; isLive {
			targets[key] = state
		}
	}
	return targets, err
}

// privateFiles names the files that the page would newly serve, and that some of the note's own readers
// cannot see. Any of those readers may have written the link, to have the publisher give the file away.
func privateFiles(ctx context.Context, call *op.Call, p *record.Page, note db.Note, served []db.ListPublicationLinksRow) ([]string, error) {
	targets := func(links []db.ListPublicationLinksRow) []uuid.UUID {
		ids := make([]uuid.UUID, len(links))
		for i, each := range links {
			ids[i] = each.TargetID
		}
		return ids
	}
	if !p.Online {
		served = nil
	}
	names, err := call.DB.ListPrivateFiles(ctx, targets(p.Links), targets(served), note.ProjectID)
	for i := range names {
		names[i] = optional.Or("a file", ifReadable(call, names[i]))
	}
	return names, err
}

// whyBroken is empty for a link that works.
func whyBroken(ctx context.Context, call *op.Call, p *record.Page, target db.ListLinkStatesRow) (model.BrokenReason, error) {
	switch {
	case target.Kind == model.KindFile:
		// Using a file publishes it, which is not a viewer's to decide.
		err := call.CheckRole(ctx, target.ProjectID, model.RoleEditor)
		if fault.IsRefusal(err) {
			return model.BrokenReasonNotAllowed, nil
		}
		return "", err
	case target.Live, target.ID == p.NoteID:
		return "", nil
	case target.Online:
		return model.BrokenReasonExpired, nil
	default:
		return model.BrokenReasonUnpublished, nil
	}
}
