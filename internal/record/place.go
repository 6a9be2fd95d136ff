package record

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/tree"
)

// places checks where records go. A child is always in its parent's project, and never live under one in the trash.
type places struct {
	parents tree.Parents
	// children are the live ones of the records that are going to the trash, by their parents.
	children map[uuid.UUID][]uuid.UUID
	// hasPage is true of those of them that are online, and isTrashed of those that have been accepted.
	hasPage, isTrashed map[uuid.UUID]bool
}

// surveyPlaces looks up at once all that the checks of some changes need.
func surveyPlaces(ctx context.Context, call *op.Call, changes []*Change) (p places, err error) {
	p = places{tree.Parents{}, map[uuid.UUID][]uuid.UUID{}, map[uuid.UUID]bool{}, map[uuid.UUID]bool{}}
	parents, isNew := map[model.Kind][]uuid.UUID{}, map[uuid.UUID]bool{}
	var trashed []uuid.UUID
	for _, change := range changes {
		if id := change.After.columns().id; *id == uuid.Nil {
			*id = op.NewID()
		}
		after := change.After
		isNew[after.ID()] = change.isNew()
		if parent := after.Place().Parent; parent != nil && !isNew[*parent] && change.cause == asked && (change.isNew() || change.moves() || change.restores()) {
			parents[after.nestsUnder()] = append(parents[after.nestsUnder()], *parent)
		} else if change.trashes() && after.nestsUnder() == after.Kind() {
			trashed = append(trashed, after.ID())
		}
	}
	share := func() (err error) {
		for _, kind := range slices.Sorted(maps.Keys(parents)) {
			err = cmp.Or(err, p.parents.Share(ctx, call, kind, parents[kind]...))
		}
		return err
	}
	if slices.ContainsFunc(changes, (*Change).touchesTrash) {
		err = call.WithTrash(ctx, share)
	} else {
		err = share()
	}
	if err != nil || trashed == nil {
		return p, err
	}
	return p, p.surveyTrashed(ctx, call, trashed)
}

func (p places) surveyTrashed(ctx context.Context, call *op.Call, ids []uuid.UUID) error {
	children, err := call.DB.ListChildren(ctx, ids)
	if err != nil {
		return err
	}
	for _, child := range children {
		p.children[child.ParentID] = append(p.children[child.ParentID], child.ID)
	}
	online, err := call.DB.ListOnlinePages(ctx, ids)
	for _, id := range online {
		p.hasPage[id] = true
	}
	return err
}

func (p places) check(ctx context.Context, call *op.Call, c *Change) error {
	switch {
	case c.After.columns().hasFixedProject, c.cause != asked:
		return nil
	case c.isNew():
		place, err := p.parents.PlaceNew(ctx, call, c.After.nestsUnder(), c.After.Place())
		*c.After.columns().project = place.Project
		return err
	case c.trashes():
		return p.checkTrashing(c.After.ID())
	case c.Before.IsTrashed():
		return p.checkInTrash(c)
	case c.moves():
		return p.checkMove(ctx, call, c)
	default:
		return nil
	}
}

func (p places) checkTrashing(id uuid.UUID) error {
	if slices.ContainsFunc(p.children[id], func(child uuid.UUID) bool { return !p.isTrashed[child] }) {
		return fault.Obstacle("Other records are nested in it, so it is kept.")
	} else if p.hasPage[id] {
		return fault.Obstacle("It has been published since. Take its page down first.")
	}
	return nil
}

// checkInTrash allows only a restore or a change of parent. If the parent is gone, has moved or is too deep, the record is restored at the top.
func (p places) checkInTrash(c *Change) error {
	edited := c.Before.Fields().State().Differences(c.After.Fields().State())
	if len(edited) > 0 && !slices.Equal(edited, []string{"parent_id"}) {
		return fault.Obstacle("It is in the trash. Restore it first.")
	}
	place := c.After.Place()
	if place.Parent == nil {
		return nil
	}
	parent, isFound := p.parents[*place.Parent]
	if parent.IsTrashed {
		return fault.Obstacle("Its parent is in the trash. Restore that first.")
	}
	if hasPlace := isFound && tree.Same(parent.ProjectID, place.Project) && tree.CheckRoom(parent, 1) == nil; !hasPlace && c.restores() {
		*c.After.columns().parent = nil
	}
	return nil
}

func (p places) checkMove(ctx context.Context, call *op.Call, c *Change) (err error) {
	kind, from, to := c.After.Kind(), c.Before.Place(), c.After.Place()
	if c.changesProject() {
		if err := call.AuthorizeMove(ctx, from.Project, to.Project); err != nil {
			return err
		}
	}
	if c.After.nestsUnder() == kind {
		if c.branch, err = tree.LockBranch(ctx, call, kind, c.After.ID()); err != nil {
			return err
		}
	}
	if to.Parent != nil {
		if err := p.checkNewParent(c); err != nil {
			return err
		}
	}
	if !c.changesProject() || kind != model.KindNote {
		return nil
	}
	listed, err := call.DB.MoveChangesAnIndex(ctx, append(slices.Clip(c.branch.Below), c.After.ID()), from.Project, to.Project)
	if listed {
		return call.AuthorizePublicChange("The move changes which pages a project's index lists")
	}
	return err
}

func (p places) checkNewParent(c *Change) error {
	kind, to := c.After.Kind(), c.After.Place()
	switch parent, isFound := p.parents[*to.Parent]; {
	case !isFound || parent.IsTrashed:
		return fault.NotFound("parent_id", c.After.nestsUnder())
	case parent.ID == c.After.ID() || slices.Contains(c.branch.Below, parent.ID):
		return fault.Invalid("parent_id", "is this %s or one nested in it. Choose another parent.", kind)
	case tree.Same(parent.ProjectID, to.Project):
		return tree.CheckRoom(parent, 1+c.branch.Levels)
	case c.changesProject():
		return fault.Invalid("project_id", "would differ from the parent's, and a child is always in its parent's project. "+
			`Send a parent_id in the same project, or clear: ["parent_id"].`)
	case parent.ProjectID == nil:
		return fault.Invalid("parent_id", "is in no project, so the whole workspace would see this %s. "+
			`If that is meant, also send clear: ["project_id"].`, kind)
	default:
		return fault.Invalid("parent_id", "is in another project, so other people would see this %s. "+
			"If that is meant, also send project_id: %q.", kind, parent.ProjectID)
	}
}

// accept makes an admitted change known to the checks of those after it, and gives a note that has a new place its folders.
func (p places) accept(c *Change) {
	id, place := c.After.ID(), c.After.Place()
	if p.isTrashed[id] = c.After.IsTrashed(); c.After.IsTrashed() || !c.isNew() && !c.restores() && !c.changesParent() {
		return
	}
	above := append([]string{}, p.parents[optional.Or(uuid.Nil, place.Parent)].Titles...)
	if note, isNote := c.After.Row().(*db.Note); isNote {
		note.Folders = above
	}
	p.parents[id] = tree.Parent{ID: id, ProjectID: place.Project, Titles: append(slices.Clip(above), c.After.Title())}
}
