package feed_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/base/optional"
)

type args = apptest.Args

func TestMain(m *testing.M) { apptest.Main(m) }

// follower keeps a copy of what the feed tells it.
type follower struct {
	client  *apptest.Client
	cursor  string
	records map[uuid.UUID]model.FeedRecord
	resets  int
}

func follow(client *apptest.Client) *follower {
	f := &follower{client: client, records: map[uuid.UUID]model.FeedRecord{}}
	f.catchUp()
	return f
}

func (f *follower) read(limit int) model.Feed {
	feed := apptest.Do[model.Feed](f.client, "feed", args{"cursor": f.cursor, "limit": limit})
	if f.cursor = feed.Cursor; feed.Reset {
		clear(f.records)
		f.resets++
	}
	for _, record := range feed.Records {
		if f.records[record.ID] = record; record.Gone {
			delete(f.records, record.ID)
		}
	}
	return feed
}

// catchUp returns what has changed, as titles or "gone".
func (f *follower) catchUp() (news []string) {
	for more := true; more; {
		feed := f.read(3)
		for _, record := range feed.Records {
			news = append(news, optional.Or("gone", record.Title))
		}
		more = feed.More
	}
	return news
}

func TestTheFeedTellsWhatHasChangedInOrder(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	kept, deleted := owner.Note("notes_create", args{"title": "Kept"}), owner.Note("notes_create", args{"title": "Deleted"})
	deletion := owner.Change("notes_delete", args{"id": deleted.ID})
	reader := &follower{client: owner, records: map[uuid.UUID]model.FeedRecord{}}
	assert.Equal(t, []string{"Kept"}, reader.catchUp(), "a new reader hears of nothing that has gone")
	assert.Empty(t, reader.catchUp())

	owner.Task("tasks_create", args{"title": "Task"})
	owner.Undo(deletion)
	owner.Note("notes_update", args{"id": kept.ID, "title": "Once"})
	owner.Note("notes_update", args{"id": kept.ID, "title": "Twice", "parent_id": deleted.ID})
	owner.NewProject("Project")
	assert.Equal(t, []string{"Task", "Deleted", "Twice", "Project"}, reader.catchUp())
	assert.Equal(t, model.FeedRecord{Type: model.KindNote, ID: kept.ID, Title: new("Twice"), Version: new(3), ParentID: &deleted.ID}, reader.records[kept.ID])

	owner.Change("notes_delete", args{"id": deleted.ID})
	assert.Equal(t, []string{"gone", "gone"}, reader.catchUp())
	assert.Zero(t, reader.resets)
	owner.Refuses(model.ErrorCodeInvalidArgument, "cursor", "feed", args{"cursor": "abc"})
}

func TestTheFeedFollowsWhatTheReaderSees(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	shared, private := owner.NewProject("Shared"), owner.NewProject("Private")
	note := owner.Note("notes_create", args{"title": "Plan", "project_id": shared})
	owner.Task("tasks_create", args{"title": "Task", "project_id": shared})
	colleague := owner.User.Colleague(model.RoleEditor).Join(shared, model.RoleViewer)
	reader := follow(colleague.Client(apptest.REST, model.ScopeReadNotes))
	require.Len(t, reader.records, 1)

	owner.Note("notes_update", args{"id": note.ID, "project_id": private, "title": "Secret"})
	assert.Equal(t, []string{"gone"}, reader.catchUp())
	owner.Note("notes_update", args{"id": note.ID, "body": "more"})
	assert.Empty(t, reader.catchUp(), "it is not told that a hidden record changes")
	assert.Zero(t, reader.resets)

	colleague.Join(private, model.RoleViewer)
	assert.Equal(t, []string{"Secret"}, reader.catchUp())
	colleague.Leave(private)
	assert.Empty(t, reader.catchUp())
	assert.Empty(t, reader.records)

	reader.client = colleague.Client(apptest.REST)
	assert.ElementsMatch(t, []string{"Shared", "Task"}, reader.catchUp(), "another token's scopes")
	assert.Equal(t, 3, reader.resets)
}

var seeds = flag.Uint64("seeds", 3, "how many random worlds the property is tried on")

func TestAFollowerEndsWithWhatItCanSee(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			owner := apptest.Owner(t, apptest.REST)
			projects := []uuid.UUID{owner.NewProject("a"), owner.NewProject("b"), owner.NewProject("c")}
			colleague := owner.User.Colleague(model.RoleEditor)
			guest := owner.User.Colleague(model.RoleGuest).Join(projects[0], model.RoleViewer)
			readers := []*follower{follow(owner), follow(colleague.Client(apptest.REST)), follow(guest.Client(apptest.REST))}

			var writing, reading sync.WaitGroup
			for n := range uint64(3) {
				writing.Go(func() { write(t, owner, projects, rand.New(rand.NewPCG(seed, n))) })
			}
			writing.Go(func() {
				random := rand.New(rand.NewPCG(seed, 9))
				for range 6 {
					member, project := []apptest.User{colleague, guest}[random.IntN(2)], projects[1+random.IntN(2)]
					if member.Join(project, model.RoleViewer); random.IntN(2) == 0 {
						member.Leave(project)
					}
					colleague.Join(owner.NewProject("later"), model.RoleViewer)
				}
			})
			ctx, stop := context.WithCancel(t.Context())
			for _, reader := range readers {
				reading.Go(func() {
					for ctx.Err() == nil {
						reader.read(4)
					}
				})
			}
			writing.Wait()
			stop()
			reading.Wait()
			for _, reader := range readers {
				reader.catchUp()
				assert.Equal(t, listed(reader.client), reader.versions())
			}
		})
	}
}

// write makes, edits, moves, deletes and restores notes and tasks.
func write(t *testing.T, client *apptest.Client, projects []uuid.UUID, random *rand.Rand) {
	ids, changes := map[string][]uuid.UUID{}, []uuid.UUID{uuid.New()}
	for step := range 50 {
		family, project := []string{"notes", "tasks"}[random.IntN(2)], projects[random.IntN(len(projects))]
		name, arguments := "_create", args{"title": fmt.Sprint(step), "project_id": project}
		if known := ids[family]; len(known) > 1 {
			id := known[random.IntN(len(known))]
			switch random.IntN(8) {
			case 0:
				arguments = args{"title": "child", "parent_id": id}
			case 1:
				name, arguments = "_update", args{"id": id, "title": fmt.Sprint(step)}
			case 2, 3:
				name, arguments = "_update", args{"id": id, "project_id": project, "clear": []string{"parent_id"}}
			case 4:
				name, arguments = "_update", args{"id": id, "clear": []string{"parent_id", "project_id"}}
			case 5:
				name, arguments = "_delete", args{"id": id}
			case 6:
				family, name, arguments = "changes", "_undo", args{"id": changes[random.IntN(len(changes))]}
			}
		}
		reply := client.Call(family+name, arguments)
		assert.Less(t, reply.Status, http.StatusInternalServerError, "%s", reply.Body)
		if reply.ChangeID != uuid.Nil {
			changes = append(changes, reply.ChangeID)
		}
		if name == "_create" && !reply.Refused {
			ids[family] = append(ids[family], apptest.Decode[model.Receipt](t, reply).ID)
		}
	}
}

// versions has 0 for a project, which get_projects lists without one.
func (f *follower) versions() map[uuid.UUID]int {
	versions := map[uuid.UUID]int{}
	for id, record := range f.records {
		if versions[id] = 0; record.Type != model.KindProject {
			versions[id] = *record.Version
		}
	}
	return versions
}

func listed(client *apptest.Client) map[uuid.UUID]int {
	versions := map[uuid.UUID]int{}
	for _, note := range apptest.Do[model.NoteList](client, "notes_list", args{"limit": 200}).Notes {
		versions[note.ID] = note.Version
	}
	for parents := []any{nil}; len(parents) > 0; parents = parents[1:] {
		for _, task := range apptest.Do[model.TaskList](client, "tasks_list", args{"limit": 200, "parent_id": parents[0]}).Tasks {
			versions[task.ID], parents = task.Version, append(parents, task.ID)
		}
	}
	for _, project := range apptest.Do[model.ProjectList](client, "get_projects", nil).Projects {
		versions[project.ProjectID] = 0
	}
	return versions
}
