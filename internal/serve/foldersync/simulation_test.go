package foldersync

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

var seeds, firstSeed = flag.Uint64("seeds", 6, "how many runs the simulation makes"), flag.Uint64("seed", 0, "the first of them")

// world is two folders and an assistant that write lines, each of which is unique.
type world struct {
	*rand.Rand
	assistant *apptest.Client
	devices   []*device
	// running is each device's sync, until it is killed.
	running map[*device]*Folder
	// alive are the lines that have been written and not deleted.
	alive map[string]bool
	log   *strings.Builder
}

func (w *world) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *world) line() string {
	line := fmt.Sprintf("%x\n", w.Uint64())
	w.alive[line] = true
	return line
}

func (w *world) erase(text string) {
	for line := range strings.Lines(text) {
		delete(w.alive, line)
	}
}

func (w *world) edited(text string) string {
	lines := slices.Collect(strings.Lines(text))
	at := w.IntN(len(lines) + 1)
	if at < len(lines) && w.IntN(3) == 0 {
		w.erase(lines[at])
		if lines = slices.Delete(lines, at, at+1); w.IntN(2) == 0 {
			return strings.Join(lines, "")
		}
	}
	return strings.Join(slices.Insert(lines, at, w.line()), "")
}

func (w *world) title() string { return w.pick("a", "b", "c", "A", "é", "e\u0301", "what?") }

func (w *world) path(suffix string) string {
	return w.pick("", "", w.title()+"/", w.title()+"/"+w.title()+"/") + w.title() + suffix
}

func (w *world) changeFolder(d *device) {
	files := d.files()
	name := w.pick(append(slices.Sorted(maps.Keys(files)), "")...)
	isFree := func(name string) bool { _, err := os.Lstat(d.path(name)); return errors.Is(err, fs.ErrNotExist) }
	switch kind, to, top := w.IntN(12), w.path(cmp.Or(path.Ext(name), ".md")), folderOf(name); {
	case kind < 3 || name == "":
		if name = w.path(w.pick(".md", ".md", ".md", ".png")); isFree(name) {
			d.write(name, w.line()+w.line()+w.line())
		}
	case kind < 7:
		d.write(name, w.edited(files[name]))
	case kind < 9 && isFree(to):
		d.rename(name, to)
		name += " → " + to
	case kind == 9 && top != "":
		if to = w.path("/"); isFree(to) && !strings.HasPrefix(to, top) {
			d.rename(top, to)
			name = top + " → " + to
		}
	case kind == 10 && top != "":
		for each, text := range files {
			if strings.HasPrefix(each, top) {
				w.erase(text)
			}
		}
		d.remove(top)
		name = top + " removed"
	default:
		w.erase(files[name])
		d.remove(name)
		name += " removed"
	}
	fmt.Fprintf(w.log, "== %d changes %s: %q\n", slices.Index(w.devices, d), name, d.files())
}

func (w *world) changeServer() {
	notes := apptest.Do[model.NoteList](w.assistant, "notes_list", args{"limit": 200}).Notes
	operation, asked := "notes_create", args{"title": w.pick(w.title(), "x: y"), "body": w.line() + w.line()}
	if len(notes) > 0 {
		note, other := w.assistant.Note("notes_get", args{"id": notes[w.IntN(len(notes))].ID}), notes[w.IntN(len(notes))].ID
		switch kind := w.IntN(9); kind {
		case 0:
		case 1:
			asked["parent_id"] = other
		case 2:
			operation = "notes_delete"
		default:
			operation = "notes_update"
		}
		if operation != "notes_create" {
			w.erase(asked["body"].(string))
			asked = args{"id": note.ID}
		}
		switch kind := w.IntN(5); {
		case operation != "notes_update":
		case kind == 0:
			asked["title"] = w.title()
		case kind == 1:
			asked["parent_id"] = other
		default:
			asked["body"], asked["if_version"] = w.edited(note.Body)+w.line(), note.Version
		}
	}
	before := vault{}
	if operation == "notes_delete" {
		before = apptest.Visible(w.assistant.Export(nil))
	}
	w.assistant.Call(operation, asked)
	if len(before) > 0 {
		left := strings.Join(slices.Collect(maps.Values(apptest.Visible(w.assistant.Export(nil)))), "")
		for line := range strings.Lines(strings.Join(slices.Collect(maps.Values(before)), "")) {
			if !strings.Contains(left, line) {
				delete(w.alive, line)
			}
		}
	}
	fmt.Fprintf(w.log, "== the assistant: %s %q\n", operation, asked)
}

// flaky loses a request, or its answer.
type flaky struct{ *world }

func (f flaky) RoundTrip(request *http.Request) (*http.Response, error) {
	luck := f.IntN(30)
	if luck == 0 {
		return nil, io.ErrUnexpectedEOF
	}
	reply, err := http.DefaultTransport.RoundTrip(request)
	if luck == 1 && err == nil {
		return nil, errors.Join(io.ErrUnexpectedEOF, reply.Body.Close())
	}
	return reply, err
}

var errKilled = errors.New("killed")

// run syncs a folder while others go on writing. A kill leaves it no time to save anything.
func (w *world) run(d *device) {
	if w.running[d] == nil {
		w.running[d] = d.open()
		w.running[d].server.http = &http.Client{Transport: flaky{w}}
	}
	f := w.running[d]
	f.step = func() {
		switch w.IntN(40) {
		case 0:
			panic(errKilled)
		case 1:
			w.changeFolder(d)
		case 2:
			w.changeServer()
		}
	}
	defer func() {
		if cause := recover(); cause == errKilled { //nolint:errorlint // it is the very value
			require.NoError(d, f.Close())
			delete(w.running, d)
			fmt.Fprintln(w.log, "== killed")
		} else if cause != nil {
			panic(cause)
		}
	}()
	fmt.Fprintln(w.log, "==", slices.Index(w.devices, d), "syncs")
	if err := f.Once(d.Context()); err != nil {
		require.True(d, MayPass(err), "%v\n%s", err, w.log)
		fmt.Fprintln(w.log, "==", err)
	}
}

func TestTwoFoldersAndAnAssistantConvergeAndLoseNoLine(t *testing.T) {
	for n := range *seeds {
		t.Run(fmt.Sprint(*firstSeed+n), func(t *testing.T) {
			t.Parallel()
			w := &world{
				Rand: rand.New(rand.NewPCG(*firstSeed+n, 1)), assistant: apptest.Owner(t, apptest.REST),
				running: map[*device]*Folder{}, alive: map[string]bool{}, log: &strings.Builder{},
			}
			for range 2 {
				d := newDevice(t, w.assistant.User.Client(apptest.REST), nil)
				d.log, d.Confirm, w.devices = w.log, func(string) bool { return true }, append(w.devices, d)
			}
			for range 40 {
				switch d, kind := w.devices[w.IntN(2)], w.IntN(10); {
				case kind < 5:
					w.changeFolder(d)
				case kind < 7:
					w.changeServer()
				default:
					w.run(d)
				}
			}
			for _, f := range w.running {
				require.NoError(t, f.Close())
			}
			for _, d := range slices.Repeat(w.devices, 3) {
				fmt.Fprintln(w.log, "==", slices.Index(w.devices, d), "syncs at the end")
				require.NoError(t, d.try(), "%s", w.log)
			}
			files := w.devices[0].files()
			fresh := newDevice(t, w.assistant, nil)
			fresh.sync()
			require.Equal(t, composed(files), composed(w.devices[1].files()), "%s", w.log)
			require.Equal(t, composed(files), composed(fresh.files()), "%s", w.log)
			all := strings.Join(slices.Collect(maps.Values(files)), "")
			for line := range w.alive {
				require.Contains(t, all, line, "%q is lost\n%s", line, w.log)
			}
		})
	}
}

// composed lists files with their accents composed, since a folder keeps the spelling that it has.
func composed(files vault) (all []string) {
	for name, text := range files {
		all = append(all, norm.NFC.String(name)+" "+text)
	}
	return slices.Sorted(slices.Values(all))
}
