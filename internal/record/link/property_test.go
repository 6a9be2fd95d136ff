package link_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/base/optional"
	"beryl/internal/record"
)

var seeds = flag.Uint64("seeds", 3, "how many random vaults the property is tried on")

// Few names, so that many notes share one.
var names = strings.Fields("Alder Birch Cedar Elm Fir Hazel Larch Oak")

// crowd is several callers who rearrange one vault at once.
type crowd struct {
	vault
	t       *testing.T
	project uuid.UUID

	lock           sync.Mutex
	notes, changes []uuid.UUID
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func randomBody(random *rand.Rand) string {
	var body strings.Builder
	if random.IntN(6) == 0 {
		body.WriteString("---\naliases: [" + pick(random, names) + "]\n---\n")
	}
	for range random.IntN(4) {
		body.WriteString("[[" + pick(random, []string{"", "", "", "./", "../", pick(random, names) + "/"}) + pick(random, names) + "]] ")
	}
	return body.String()
}

func (c *crowd) nextCall(random *rand.Rand) (string, args) {
	c.lock.Lock()
	defer c.lock.Unlock()
	note, other, lot := pick(random, c.notes), pick(random, c.notes), random.IntN(20)
	switch {
	case lot < 3:
		return "notes_create", args{"title": pick(random, names), "body": randomBody(random), "parent_id": other}
	case lot < 5:
		return "notes_create", args{"title": pick(random, names), "body": randomBody(random)}
	case lot < 8:
		return "notes_edit", args{"id": note, "edits": []args{{"op": "append", "text": "[[" + pick(random, names) + "]]"}}}
	case lot < 9:
		return "notes_update", args{"id": note, "body": randomBody(random)}
	case lot < 12:
		return "notes_update", args{"id": note, "title": pick(random, names)}
	case lot < 14:
		return "notes_update", args{"id": note, "parent_id": other}
	case lot < 15:
		return "notes_update", pick(random, []args{{"id": note, "clear": []string{"parent_id", "project_id"}}, {"id": note, "clear": []string{"parent_id"}, "project_id": c.project}})
	case lot < 16:
		return "notes_delete", args{"id": note}
	default:
		return "changes_undo", args{"id": pick(random, c.changes[max(0, len(c.changes)-12):])}
	}
}

func (c *crowd) call(name string, arguments args) {
	reply := c.Call(name, arguments)
	assert.Less(c.t, reply.Status, http.StatusInternalServerError, "%s %v", name, arguments)
	if reply.ChangeID == uuid.Nil {
		return
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.changes = append(c.changes, reply.ChangeID); name == "notes_create" {
		c.notes = append(c.notes, apptest.Decode[model.Receipt](c.t, reply).ID)
	}
}

func TestLinksStayTrueWhileManyRearrangeAVault(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c := &crowd{vault: newVault(t), t: t}
			c.project = c.NewProject("Wood")
			for _, name := range names[:5] {
				c.call("notes_create", args{"title": name, "body": "[[Oak]] [[Birch]]"})
			}
			var callers sync.WaitGroup
			for n := range uint64(4) {
				callers.Go(func() {
					random := rand.New(rand.NewPCG(seed, n))
					for range 35 {
						c.call(c.nextCall(random))
					}
				})
			}
			callers.Wait()
			notes := c.read()
			checkPaths(t, notes)
			checkLinks(t, notes)
			c.checkSearch(notes)
			c.checkRebuild()
		})
	}
}

func (c *crowd) read() map[uuid.UUID]model.Note {
	notes := map[uuid.UUID]model.Note{}
	for _, listed := range apptest.Do[model.NoteList](c.Client, "notes_list", args{"limit": 200}).Notes {
		notes[listed.ID] = c.Note("notes_get", args{"id": listed.ID})
	}
	return notes
}

func checkPaths(t *testing.T, notes map[uuid.UUID]model.Note) {
	for _, note := range notes {
		parent := notes[optional.Or(uuid.Nil, note.ParentID)]
		assert.Equal(t, path.Join(parent.Path, note.Title), note.Path)
	}
}

// isNamed is the rule of docs/notes.md, written apart from the code that it checks.
func isNamed(note model.Note, target string, from model.Note) bool {
	alias := regexp.MustCompile(`aliases: \[(\w+)\]`).FindStringSubmatch(note.Body)
	if strings.HasPrefix(target, ".") {
		target = path.Join("/", path.Dir(from.Path), target)
	}
	if whole, isWhole := strings.CutPrefix(target, "/"); isWhole {
		return note.Path == whole || alias != nil && alias[1] == whole
	}
	return strings.HasSuffix("/"+note.Path, "/"+target) || alias != nil && alias[1] == target
}

func checkLinks(t *testing.T, notes map[uuid.UUID]model.Note) {
	sources := map[uuid.UUID][]uuid.UUID{}
	for _, from := range notes {
		for _, link := range from.Links {
			assert.Contains(t, from.Body, "[["+link.Target+"]]")
			if link.ID == nil {
				for _, note := range notes {
					assert.False(t, isNamed(note, link.Target, from), "[[%s]] in %s does not find %s", link.Target, from.Path, note.Path)
				}
				continue
			}
			assert.True(t, isNamed(notes[*link.ID], link.Target, from), "[[%s]] in %s leads to %s", link.Target, from.Path, notes[*link.ID].Path)
			if *link.ID != from.ID && !slices.Contains(sources[*link.ID], from.ID) {
				sources[*link.ID] = append(sources[*link.ID], from.ID)
			}
		}
	}
	for id, note := range notes {
		var listed []uuid.UUID
		for _, backlink := range note.Backlinks {
			listed = append(listed, backlink.ID)
		}
		assert.ElementsMatch(t, sources[id], listed, "the backlinks of %s", note.Path)
	}
}

func (c *crowd) checkSearch(notes map[uuid.UUID]model.Note) {
	for _, name := range names {
		var holders, found []uuid.UUID
		for id, note := range notes {
			if strings.Contains(note.Title+note.Body, name) {
				holders = append(holders, id)
			}
		}
		for _, result := range apptest.Do[model.SearchResults](c.Client, "search", args{"query": `"` + name + `"`, "limit": 200}).Results {
			found = append(found, result.ID)
		}
		assert.ElementsMatch(c.t, holders, found, name)
	}
}

func (c *crowd) checkRebuild() {
	derived := func() []string {
		return apptest.Query[[]string](c.t, `SELECT array_agg(line ORDER BY line) FROM (
			SELECT concat_ws(' ', n.id, n.folders, n.link_key, n.links, n.aliases, n.text_tags,
			    ARRAY(SELECT link_key FROM aliases WHERE note_id = n.id ORDER BY 1),
			    ARRAY(SELECT (written, target_id) FROM links WHERE note_id = n.id AND gone_in IS NULL ORDER BY written, rank)) AS line
			FROM notes n WHERE n.workspace_id = $1 AND n.deleted_at IS NULL) lines`, c.User.Workspace)
	}
	before := derived()
	apptest.Query[bool](c.t, `WITH spoilt AS (UPDATE notes SET folders = '{}', links = '{}', aliases = '{}' WHERE workspace_id = $1)
		INSERT INTO rebuilds VALUES ($1) RETURNING true`, c.User.Workspace)
	require.NoError(c.t, record.Rebuild(c.t.Context(), apptest.Database(), func() {}))
	assert.Equal(c.t, before, derived())
}

// Only an undo that takes away the very name by which a link found its target may part the two, or that brings back an earlier target.
func TestALinkKeepsALiveTarget(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		c := &crowd{vault: vault{apptest.Owner(t, apptest.REST), nil}, t: t}
		c.project = c.NewProject("Wood")
		c.call("notes_create", args{"title": "Oak"})
		random, before := rand.New(rand.NewPCG(seed, 9)), c.read()
		foundSomething := map[[2]any]bool{} // by note and change
		for range 60 {
			name, arguments := c.nextCall(random)
			c.call(name, arguments)
			after := c.read()
			for id, note := range after {
				if note.Body != before[id].Body {
					foundSomething[[2]any{id, c.changes[len(c.changes)-1]}] = true // for all that can be told
					continue
				}
				for i, was := range before[id].Links {
					now, to := note.Links[i], optional.Or(uuid.Nil, was.ID)
					if now.ID != nil && *now.ID != to {
						foundSomething[[2]any{id, c.changes[len(c.changes)-1]}] = true
					}
					keepsItsNames := after[to].Body != "" && after[to].Body == before[to].Body
					isBackFromTrash := now.ID != nil && before[*now.ID].Version == 0 && name == "changes_undo"
					if keepsItsNames && !isBackFromTrash && !foundSomething[[2]any{id, arguments["id"]}] {
						assert.Equal(t, was.ID, now.ID, "seed %d: %s %v parts [[%s]] from %s", seed, name, arguments, was.Target, after[to].Path)
					}
				}
			}
			before = after
		}
	}
}
