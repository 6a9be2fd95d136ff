package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"beryl/gen/limit"
	"beryl/internal/apptest"
)

// job is one large call, timed while another caller writes in the same workspace.
type job struct {
	name string
	took time.Duration
	// longestWait is that of the other caller's slowest call.
	longestWait time.Duration
	refused     int
}

// bulk is a user with the jobs that they have run.
type bulk struct {
	*user
	jobs *[]job
}

// timed runs work, and meanwhile makes a nested note with a link every 50 ms.
func (b bulk) timed(name string, work func()) {
	inbox, timed := b.call(http.MethodPost, "/notes", args{"title": "Inbox"}).ID, job{name: name}
	b.err = cmp.Or(b.err, b.settle(b.ctx))
	ctx, stop := context.WithCancel(b.ctx)
	var other sync.WaitGroup
	other.Go(func() {
		for n := 0; ctx.Err() == nil; n++ {
			meanwhile, asked := user{site: b.site, ctx: b.ctx, token: b.token}, time.Now()
			if meanwhile.call(http.MethodPost, "/notes", args{"title": fmt.Sprint("Meanwhile ", n), "body": "[[Inbox]]", "parent_id": inbox}); meanwhile.err != nil {
				timed.refused++
			}
			timed.longestWait = max(timed.longestWait, time.Since(asked))
			time.Sleep(50 * time.Millisecond)
		}
	})
	start := time.Now()
	work()
	took := time.Since(start)
	stop()
	other.Wait()
	timed.took = took
	*b.jobs = append(*b.jobs, timed)
}

// scaled is a size that goes with the usual number of notes, for the number asked for.
func (s *site) scaled(size int) int { return size * s.Notes / usualNotes }

func (b bulk) importAndUndo() {
	packed := b.pack(b.vault())
	var imported reply
	b.timed("Import the vault", func() { imported = b.upload(packed) })
	folder := b.find("People")
	var deleted reply
	b.timed("Delete a folder that holds two fifths of it", func() { deleted = b.call(http.MethodDelete, "/notes/"+folder, nil) })
	b.timed("Restore that folder", func() { b.undo(args{"id": deleted.change}) })
	b.timed("Undo the import", func() { b.undo(args{"id": imported.change}) })
}

func (b bulk) renameAndUndo() {
	m := newMaker(2, b.scaled(5000))
	vault := m.vault()
	for name := range vault {
		vault[name] += "\nSee [[Hub]].\n"
	}
	vault["Hub.md"] = "Linked to by all."
	b.upload(b.pack(filesOf(vault)))
	hub := b.find("Hub")
	var renamed reply
	b.timed(fmt.Sprintf("Rename a note with %d backlinks", len(m.titles)), func() { renamed = b.call(http.MethodPatch, "/notes/"+hub, args{"title": "Centre"}) })
	b.timed("Undo that rename", func() { b.undo(args{"id": renamed.change}) })
}

func (b bulk) undoByActor() {
	tasks := []string{b.call(http.MethodPost, "/tasks", args{"title": "One"}).ID, b.call(http.MethodPost, "/tasks", args{"title": "Two"}).ID}
	assistant, since, changes := *b.user, time.Now(), min(b.scaled(4000), limit.Undo.Max)
	assistant.token, assistant.err = b.command(b.ctx, "token", "create", "--user", b.email, "--name", "assistant", "--scopes", "read:tasks,write:tasks")
	for n := range changes {
		assistant.call(http.MethodPatch, "/tasks/"+tasks[n%2], args{"title": fmt.Sprint("Title ", n)})
	}
	b.err = cmp.Or(b.err, assistant.err)
	b.timed(fmt.Sprintf("Undo %d changes that alternate between two tasks", changes), func() {
		b.undo(args{"actor": "assistant", "since": since.Format(time.RFC3339Nano)})
	})
}

func runBulk(ctx context.Context, s *site) error {
	var jobs []job
	for _, run := range []func(bulk){bulk.importAndUndo, bulk.renameAndUndo, bulk.undoByActor} {
		b := bulk{s.newUser(ctx), &jobs}
		if run(b); b.err != nil {
			return b.err
		}
	}
	fmt.Println("| Job | Seconds | Another write's longest wait, s | Writes refused |\n|---|---|---|---|")
	for _, each := range jobs {
		fmt.Printf("| %s | %.1f | %.1f | %d |\n", each.name, each.took.Seconds(), each.longestWait.Seconds(), each.refused)
	}
	fmt.Printf("\nPeak memory: %.0f MiB.\n\n", apptest.PeakMiB(s.beryl.Process.Pid))
	return nil
}

// runLarge appends a line to each of eight notes of 5 MB at once.
func runLarge(ctx context.Context, s *site) error {
	u, m := s.newUser(ctx), newMaker(3, 100)
	var ids []string
	for n := range 8 {
		var body strings.Builder
		for body.Len() < 5_000_000 {
			body.WriteString(m.body("Part"))
		}
		ids = append(ids, u.call(http.MethodPost, "/notes", args{"title": fmt.Sprint("Large ", n), "body": body.String()}).ID)
	}
	var appends errgroup.Group
	start := time.Now()
	for _, id := range ids {
		own := *u
		appends.Go(func() error {
			own.call(http.MethodPost, "/notes/"+id+"/edit", args{"edits": []args{{"op": "append", "text": "One more line."}}})
			return own.err
		})
	}
	if err := appends.Wait(); err != nil {
		return err
	}
	fmt.Printf("Eight appends to notes of 5 MB at once: %.1f s, with a peak memory of %.0f MiB.\n", time.Since(start).Seconds(), apptest.PeakMiB(s.beryl.Process.Pid))
	return nil
}
