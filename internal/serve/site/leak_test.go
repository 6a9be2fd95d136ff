package site_test

import (
	"fmt"
	"html"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

const marker = "zqleakqz"

// author writes notes at random. Everything that visitors must not see holds the marker.
type author struct {
	*rand.Rand
	notes int
}

func (a author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a author) link() string {
	return fmt.Sprintf(a.pick("[[n%d]]", "![[n%d]]", "![[n%d#Part]]", "![[n%d#^block]]", "[text](n%d.md)", "![text](n%d.md)"), a.IntN(a.notes))
}

func (a author) comment() string {
	inside := a.pick(
		marker, "#"+marker, "[["+marker+"]]", "![[unused.png]]", "a ` "+marker, "$"+marker, "| "+marker+" |",
		"\n# "+marker+"\n", "\n\n"+marker+"\n\n", "\n```go\n"+marker+"\n```\n", "\n```\n"+marker+"\n", "\n> [!note] "+marker+"\n",
		"\n\n[^1]: "+marker+"\n\n", "\n\n[ref]: https://"+marker+".example\n\n", "\n<div>\n"+marker+"\n", "\n---\n"+marker+"\n---\n",
	)
	return fmt.Sprintf(a.pick("%%%%%s%%%%", "%%%% %s %%%%", "<!--%s-->"), inside)
}

func (a author) body() string {
	var text strings.Builder
	text.WriteString(a.pick("", "\ufeff", "\n"))
	if a.IntN(3) > 0 {
		text.WriteString("---\n" + a.pick("title: ", "description: ", "tags: ", "aliases: ", "# ", "bad: [", "image: unused.png # ") + marker + "\n---\n")
	}
	for range 2 + a.IntN(10) {
		shape := a.pick("%s", "text %s text", "## Part %s", "- item %s", "- [ ] %s", "> %s", "> [!tip] %s", "**bold %s**", "text %s ^block",
			"| a |\n|---|\n| %s |", "[link %s](https://a.example)", "![alt %s](used.png)", "<div title=\"%s\">x</div>", "    %s",
			"`%%%%` %s", "```\n<!-- code\n```\n%s", "note[^1] [ref] %s", "$x$ %s")
		fmt.Fprintf(&text, shape+"\n\n", a.pick(a.comment(), a.comment(), a.link(), "![[used.png]]", "#tag"))
	}
	// A stray mark, or one in a comment's code, may get the note refused; it must never turn a comment inside out.
	if a.IntN(4) == 0 {
		fmt.Fprintf(&text, "%s\n\n%s\n\n", a.pick("100%%", "    printf(\"%%\")", "a ` b", "%%\n```\n100%%\n"+marker+"\n```\n%%"), a.comment())
	} else {
		text.WriteString(a.pick("", "", "", "%%"+marker, "<!--"+marker))
	}
	return strings.ReplaceAll(text.String(), "\n", a.pick("\n", "\r\n"))
}

// plant fills a workspace, and returns every address that anybody was ever given or could work out.
func plant(t *testing.T, client *apptest.Client, a author) (addresses []string) {
	project := apptest.Do[model.Project](client, "create_project", args{"name": "open", "description": a.comment()}).ProjectID
	files := []model.File{
		client.Upload(args{"name": "used.png"}, strings.NewReader("picture")),
		client.Upload(args{"name": "unused.png"}, strings.NewReader(marker)),
		client.Upload(args{"name": "locked.png"}, strings.NewReader(marker)),
	}
	fates, notes := make([]string, a.notes), make([]model.Note, a.notes)
	for i := range notes {
		fates[i] = a.pick("listed", "listed", "listed", "untitled", "open", "private", "locked", "expired", "down")
		note := args{"title": fmt.Sprint("n", i), "body": a.body(), "project_id": project}
		if !slices.Contains([]string{"listed", "untitled", "open"}, fates[i]) {
			note["body"], note["tags"] = fmt.Sprintf("## Part\n%s ![[locked.png]] %s ^block", marker, a.link()), []string{marker}
		}
		notes[i] = client.Note("notes_create", note)
	}
	for i, note := range notes {
		if fates[i] != "listed" && fates[i] != "open" {
			client.Note("notes_update", args{"id": note.ID, "title": marker + "\n|"}) // no link can spell that, so they keep their text
		}
		if fates[i] == "private" {
			continue
		}
		settings := args{"id": note.ID, "confirm": true, "display": args{"indexable": fates[i] != "open", "title": fates[i] != "untitled"}}
		if fates[i] == "locked" {
			settings["password"] = "open sesame"
		}
		reply := client.Call("notes_publish", settings)
		if reply.Refused && apptest.Refusal(t, reply).Error == model.ErrorCodeUnclearComment {
			fates[i] = "private"
			continue
		}
		page := *apptest.Decode[model.PublicationState](t, reply).Publication
		addresses = append(addresses, page.URL)
		for _, file := range files {
			addresses = append(addresses, fileURL(page, file))
		}
	}
	for i, note := range notes {
		switch fates[i] {
		case "expired":
			client.Expire(note.ID)
		case "down":
			client.Call("notes_unpublish", args{"id": note.ID, "confirm_takedown": true})
		}
		client.Note("notes_update", args{"id": note.ID, "title": "later " + marker, "body": marker + " ![[unused.png]] " + a.link(), "tags": []string{marker}})
	}
	return append(addresses, *setVisibility(client, project, model.VisibilityPublic).PublicURL)
}

var addressInText = regexp.MustCompile(`(?:http://127[^/]+)?/p/[^"<\s#]+`)

func TestNoVisitorFindsAMarker(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			client := apptest.Owner(t, apptest.REST)
			queue := plant(t, client, author{rand.New(rand.NewPCG(seed, 0)), 16})
			queue = append(queue, queue[len(queue)-1]+"/sitemap.xml")

			visitor, seen, everything := client.Visitor(), map[string]bool{}, ""
			for ; len(queue) > 0; queue = queue[1:] {
				address, err := url.Parse(client.URL)
				require.NoError(t, err)
				address, err = address.Parse(html.UnescapeString(queue[0]))
				require.NoError(t, err)
				if seen[address.String()] {
					continue
				}
				seen[address.String()] = true
				reply := visitor.Get(address.String())
				require.Less(t, reply.Status, http.StatusInternalServerError)
				require.NotContains(t, fmt.Sprint(reply.Header)+string(reply.Body), marker, address)
				queue, everything = append(queue, addressInText.FindAllString(string(reply.Body), -1)...), everything+string(reply.Body)
			}
			for _, reached := range []string{"<article", "picture", "<feed", "<urlset"} {
				assert.Contains(t, everything, reached, "the crawl got this far")
			}
		})
	}
}

func TestAVisitorsCopyOfAPhotoHasNoPlace(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	const photo = "\xff\xd8\xff\xe1\x00\x0eExif\x00\x00Lisbon\xff\xda\x00\x02pixels\xff\xd9"
	stored := client.Upload(args{"name": "photo.bin"}, strings.NewReader(photo))
	page := client.NewPage(args{"title": "Trip", "body": "![[photo.bin]]"}, nil)
	assert.Equal(t, "\xff\xd8\xff\xda\x00\x02pixels\xff\xd9", client.Visitor().Read(page.URL+"/files/"+stored.ID.String()+"/photo.bin"))
	assert.Equal(t, photo, string(client.Call("files_download", args{"id": stored.ID}).Body))
}

func TestSettingAPropertyOrPrependingPutsNoHeaderOnAPage(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	for _, edit := range []args{{"op": "set_property", "key": "status", "text": "done"}, {"op": "prepend", "text": "First"}} {
		note := client.Note("notes_create", args{"title": "Quote", "body": "\n---\nfee: CONFIDENTIAL\n---\nHello\n"}).ID
		assert.Equal(t, 2, strings.Count(client.Note("notes_edit", args{"id": note, "edits": []args{edit}}).Body, "---"))
		assert.NotContains(t, client.Visitor().Read(client.Publish(note, nil).URL), "CONFIDENTIAL")
	}
}
