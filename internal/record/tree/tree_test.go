package tree_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

// placed is what notes and tasks have in common.
type placed struct {
	ID        uuid.UUID
	ParentID  *uuid.UUID `json:"parent_id"`
	ProjectID *uuid.UUID `json:"project_id"`
	Version   int
}

type family struct {
	*apptest.Client
	create, get, update string
}

func eachFamily(t *testing.T, test func(*testing.T, family)) {
	t.Parallel()
	for _, name := range []string{"notes", "tasks"} {
		t.Run(name, func(t *testing.T) {
			test(t, family{apptest.Owner(t, apptest.REST), name + "_create", name + "_get", name + "_update"})
		})
	}
}

func (f family) as(client *apptest.Client) family { f.Client = client; return f }

func (f family) add(place args) placed {
	place["title"] = "needle"
	return apptest.Do[placed](f.Client, f.create, place)
}

func (f family) do(name string, in args) placed { return apptest.Do[placed](f.Client, name, in) }

func found(client *apptest.Client) int {
	return apptest.Do[model.SearchResults](client, "search", args{"query": "needle"}).Count
}

func TestAChildIsInItsParentsProject(t *testing.T) {
	eachFamily(t, func(t *testing.T, f family) {
		project, other := f.NewProject("p"), f.NewProject("q")
		parent := f.add(args{"project_id": project})
		child := f.add(args{"parent_id": parent.ID})
		assert.Equal(t, &project, child.ProjectID)

		f.Refuses(model.ErrorCodeInvalidArgument, "project_id", f.create, args{"title": "x", "parent_id": parent.ID, "project_id": other})
		f.Refuses(model.ErrorCodeInvalidArgument, "project_id", f.update, args{"id": child.ID, "project_id": other})
		f.Refuses(model.ErrorCodeInvalidArgument, "project_id", f.update, args{"id": child.ID, "clear": []string{"project_id"}})
		assert.Equal(t, &project, f.do(f.update, args{"id": child.ID, "clear": []string{"parent_id"}}).ProjectID)
	})
}

func TestAnAudienceChangesOnlyWhenTheCallSaysSo(t *testing.T) {
	eachFamily(t, func(t *testing.T, f family) {
		project := f.NewProject("p")
		inside, outside, mover := f.add(args{"project_id": project}), f.add(args{}), f.add(args{})

		f.Refuses(model.ErrorCodeInvalidArgument, "parent_id", f.update, args{"id": mover.ID, "parent_id": inside.ID})
		assert.Equal(t, &project, f.do(f.update, args{"id": mover.ID, "parent_id": inside.ID, "project_id": project}).ProjectID)

		f.Refuses(model.ErrorCodeInvalidArgument, "parent_id", f.update, args{"id": mover.ID, "parent_id": outside.ID})
		assert.Nil(t, f.do(f.update, args{"id": mover.ID, "parent_id": outside.ID, "clear": []string{"project_id"}}).ProjectID)
	})
}

func TestAMoveTakesAllThatIsBelowAlong(t *testing.T) {
	eachFamily(t, func(t *testing.T, f family) {
		project, colleague := f.NewProject("p"), f.User.Colleague(model.RoleEditor).Client(apptest.REST)
		top := f.add(args{})
		grandchild := f.add(args{"parent_id": f.add(args{"parent_id": top.ID}).ID})
		assert.Equal(t, 3, found(colleague))

		f.do(f.update, args{"id": top.ID, "project_id": project, "title": "needle moved"})
		moved := f.do(f.get, args{"id": grandchild.ID})
		assert.Equal(t, placed{grandchild.ID, grandchild.ParentID, &project, 2}, moved)
		colleague.Refuses(model.ErrorCodeNotFound, "id", f.get, args{"id": grandchild.ID})
		assert.Zero(t, found(colleague))
		assert.Equal(t, 3, found(f.Client))

		f.do(f.update, args{"id": top.ID, "clear": []string{"project_id"}})
		assert.Equal(t, 3, found(colleague))
	})
}

func TestFilesMoveWithTheirNote(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	project, note := client.NewProject("p"), client.Note("notes_create", args{"title": "n"})
	file := client.Upload(args{"name": "f", "parent_id": note.ID}, strings.NewReader("x"))
	client.Note("notes_update", args{"id": note.ID, "project_id": project})
	assert.Equal(t, &project, apptest.Do[model.File](client, "files_get", args{"id": file.ID}).ProjectID)
}

func TestMovingOutOfAProjectTakesItsOwner(t *testing.T) {
	eachFamily(t, func(t *testing.T, f family) {
		project, readOnly := f.NewProject("p"), f.NewProject("q")
		editor := f.as(f.User.Colleague(model.RoleOwner).Join(project, model.RoleEditor).Join(readOnly, model.RoleViewer).Client(apptest.MCP))
		record := editor.add(args{})

		editor.Refuses(model.ErrorCodeForbidden, "", f.update, args{"id": record.ID, "project_id": readOnly})
		editor.do(f.update, args{"id": record.ID, "project_id": project})
		editor.Refuses(model.ErrorCodeForbidden, "", f.update, args{"id": record.ID, "clear": []string{"project_id"}})
		editor.Refuses(model.ErrorCodeForbidden, "", f.update, args{"id": record.ID, "project_id": editor.NewProject("own")})
		assert.Nil(t, f.do(f.update, args{"id": record.ID, "clear": []string{"project_id"}}).ProjectID)
	})
}

func TestANarrowedTokenStaysInItsProjects(t *testing.T) {
	eachFamily(t, func(t *testing.T, f family) {
		first, second, unfiled := f.NewProject("p"), f.NewProject("q"), f.add(args{})
		one := f.as(f.User.ClientWith(apptest.MCP, account.TokenRequest{Projects: []uuid.UUID{first}}))
		two := f.as(f.User.ClientWith(apptest.MCP, account.TokenRequest{Projects: []uuid.UUID{first, second}}))

		made := one.add(args{})
		assert.Equal(t, &first, made.ProjectID)
		assert.Equal(t, 1, found(one.Client))
		one.Refuses(model.ErrorCodeNotFound, "id", f.get, args{"id": unfiled.ID})
		one.Refuses(model.ErrorCodeForbidden, "", f.update, args{"id": made.ID, "clear": []string{"project_id"}})

		two.Refuses(model.ErrorCodeInvalidArgument, "project_id", f.create, args{"title": "x"})
		assert.Equal(t, &first, two.add(args{"parent_id": made.ID}).ProjectID)
		assert.Equal(t, &second, two.add(args{"project_id": second}).ProjectID)
	})
}

func TestNestingStopsAt64Levels(t *testing.T) {
	eachFamily(t, func(_ *testing.T, f family) {
		chain := []placed{f.add(args{})}
		for len(chain) < 64 {
			chain = append(chain, f.add(args{"parent_id": chain[len(chain)-1].ID}))
		}
		f.Refuses(model.ErrorCodeLimitExceeded, "parent_id", f.create, args{"title": "x", "parent_id": chain[63].ID})

		pair := f.add(args{})
		f.add(args{"parent_id": pair.ID})
		f.Refuses(model.ErrorCodeLimitExceeded, "parent_id", f.update, args{"id": pair.ID, "parent_id": chain[62].ID})
		f.do(f.update, args{"id": pair.ID, "parent_id": chain[61].ID})

		f.Refuses(model.ErrorCodeInvalidArgument, "parent_id", f.update, args{"id": chain[0].ID, "parent_id": chain[5].ID})
		f.Refuses(model.ErrorCodeInvalidArgument, "parent_id", f.update, args{"id": pair.ID, "parent_id": pair.ID})
	})
}

func TestConcurrentMovesKeepTheTreeWhole(t *testing.T) {
	eachFamily(t, func(t *testing.T, f family) {
		project := f.NewProject("p")
		for range 10 {
			a, b, top := f.add(args{}), f.add(args{}), f.add(args{})
			var (
				calls          sync.WaitGroup
				aUnder, bUnder apptest.Reply
				child          placed
			)
			calls.Go(func() { aUnder = f.Call(f.update, args{"id": a.ID, "parent_id": b.ID}) })
			calls.Go(func() { bUnder = f.Call(f.update, args{"id": b.ID, "parent_id": a.ID}) })
			calls.Go(func() { f.do(f.update, args{"id": top.ID, "project_id": project}) })
			calls.Go(func() { child = f.add(args{"parent_id": top.ID}) })
			calls.Wait()
			assert.NotEqual(t, aUnder.Refused, bUnder.Refused, "exactly one half of a loop is refused")
			assert.Equal(t, &project, f.do(f.get, args{"id": child.ID}).ProjectID)
		}
	})
}
