package main

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// screens times the app's pages until they are served, not until a browser has drawn them.
func (t *tour) screens() error {
	link, err := t.command(t.ctx, "user", "link", t.email)
	if err != nil {
		return err
	}
	jar, _ := cookiejar.New(nil) // it never fails
	browser := &http.Client{Jar: jar}
	welcomed, err := browser.PostForm(link, url.Values{"email": {t.email}, "password": {t.token}, "timezone": {"UTC"}}) //nolint:noctx // it is one quick call
	if err != nil {
		return err
	}
	defer welcomed.Body.Close()
	fmt.Println("\n| The app | Median, ms |\n|---|---|")
	for _, path := range []string{"/", "/tasks?status=planned", "/notes", "/notes/ID", "/notes/ID/edit", "/notes/ID/backlinks", "/tags", "/search?query=plugin", "/activity"} {
		fmt.Printf("| `%s` | %s |\n", path, t.median(func(n int) error {
			_, err := send(t.ctx, browser, "", request{http.MethodGet, t.url + strings.Replace(path, "ID", pick(t.ids, n), 1), nil}, new(bytes.Buffer))
			return err
		}))
	}
	return t.err
}

func (t *tour) commands() error {
	dir, err := os.MkdirTemp("/tmp", "beryl-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	fmt.Println("\n| The command line | Seconds |\n|---|---|")
	backup, restored := filepath.Join(dir, "backup.zip"), dir+"-restored"
	defer os.RemoveAll(restored)
	for _, arguments := range [][]string{
		{"export", filepath.Join(dir, "vault"), "--user", t.email, "--data", t.dir}, {"backup", backup, "--data", t.dir}, {"restore", backup, "--data", restored},
	} {
		start := time.Now()
		if said, err := exec.CommandContext(t.ctx, t.Program, arguments...).CombinedOutput(); err != nil {
			return cmp.Or(t.ctx.Err(), fmt.Errorf("%s: %s", arguments[0], said))
		}
		fmt.Printf("| `%s` | %.1f |\n", arguments[0], time.Since(start).Seconds())
	}
	return nil
}
