//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

// phone is a browser at a phone's size whose service worker runs, behind a network that can be cut.
type phone struct {
	session
	// isCut fails each request, and isDeaf loses each answer to a write.
	isCut, isDeaf *atomic.Bool
}

func onAPhone(t *testing.T) phone {
	p := phone{isCut: &atomic.Bool{}, isDeaf: &atomic.Bool{}}
	p.session = signedInTo(t, apptest.StartBehind(t, func(beryl http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if isBrowser := r.Header.Get("Authorization") == ""; isBrowser && p.isCut.Load() {
				panic(http.ErrAbortHandler)
			} else if isBrowser && p.isDeaf.Load() && r.Method == http.MethodPost {
				beryl.ServeHTTP(httptest.NewRecorder(), r)
				panic(http.ErrAbortHandler)
			}
			beryl.ServeHTTP(w, r)
		})
	}))
	p.UseServiceWorker()
	p.Show(375, "light")
	p.visit("/")
	p.Until(`navigator.serviceWorker.controller`)
	return p
}

func (p phone) titles(status string) (titles []string) {
	for _, task := range apptest.Do[model.TaskList](p.assistant, "tasks_list", args{"status": status}).Tasks {
		titles = append(titles, task.Title)
	}
	return titles
}

func TestInABrowserWorkDoneOfflineArrivesOnce(t *testing.T) {
	p := onAPhone(t)
	problems, err := chromedp.Call(p.Context, page.GetInstallabilityErrors, cdp.Empty{})
	require.NoError(t, err)
	assert.Empty(t, problems.InstallabilityErrors)
	p.assistant.Over(apptest.REST).Change("tasks_quick_add", args{"line": "Water every day"})
	note := p.assistant.Note("notes_create", args{"title": "Packing", "body": "Tent and pegs"}).ID
	p.visit("/notes/", note)
	p.visit("/")
	p.Sees("Water")

	p.isDeaf.Store(true)
	p.Fill("Add a task", "Its answer is lost\r")
	p.Sees("Waiting for the network: Its answer is lost")
	p.isCut.Store(true)
	p.visit("/notes/", note)
	p.Sees("Tent and pegs", "No network")
	p.visit("/activity")
	p.Sees("has not been kept")
	p.visit("/")
	p.Fill("Add a task", "Buy stamps\r")
	p.Sees("Waiting for the network: Buy stamps")
	p.Press("Done: Water")
	p.Until(`document.querySelector(".tick[aria-checked=true]")`)
	apptest.Evaluate[bool](p.Tab, `(() => {
		document.body.innerHTML = '<form method="post" action="/capture" enctype="multipart/form-data"><input name="text" value="A recipe"><input type="file" name="files"></form>';
		const shared = new DataTransfer();
		shared.items.add(new File(["png"], "dish.png", {type: "image/png"}));
		document.querySelector("[type=file]").files = shared.files;
		setTimeout(() => document.forms[0].submit());
		return true;
	})()`)
	p.Until(`document.querySelector("textarea")?.value === "A recipe"`)
	p.Press("Add to today's note")
	p.Sees("Waiting for the network: A recipe")

	p.Open("about:blank")
	p.isCut.Store(false)
	p.isDeaf.Store(false)
	p.Tab = p.Another()
	p.UseServiceWorker()
	p.visit("/")
	p.Sees("Buy stamps", "A recipe")
	p.Lacks("Waiting")
	assert.Equal(t, [][]string{{"Water"}, {"Water", "Buy stamps", "Its answer is lost"}}, [][]string{p.titles("done"), p.titles("planned")})
	assert.Equal(t, "A recipe\n![[dish.png]]", strings.TrimSpace(p.assistant.Over(apptest.REST).Note("notes_daily", nil).Body))

	apptest.Query[bool](t, `UPDATE tokens SET revoked_at = now() WHERE purpose = 'login' AND user_id = (SELECT id FROM users WHERE email = $1) RETURNING true`, p.assistant.User.Email)
	p.visit("/")
	p.Sees("Sign in")
	p.isCut.Store(true)
	p.visit("/notes/", note)
	p.Sees("has not been kept")
}

func TestInABrowserAPushIsShownOnceAndDoneCompletesItsTask(t *testing.T) {
	p := onAPhone(t)
	_, err := chromedp.Call(p.Context, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "notifications"}, Setting: browser.PermissionSettingGranted, Origin: p.assistant.URL,
	})
	require.NoError(t, err)
	task := p.assistant.Task("tasks_create", args{"title": "Call the bank"}).ID
	push := func(tag string) string {
		return fmt.Sprintf(`self.dispatchEvent(new PushEvent("push", {data: JSON.stringify({tag: %q, title: "Call the bank", path: "/", task: %q, workspace: %q})}))`, tag, task, p.assistant.Workspace)
	}
	inWorker := p.ServiceWorker()
	apptest.Evaluate[bool](inWorker, `(ExtendableEvent.prototype.waitUntil = (work) => { self.last = work; }, true)`) // only an event from the browser may be extended
	shown := func(script string) int {
		return apptest.Evaluate[int](inWorker, `(async () => { `+script+`; await self.last; return (await registration.getNotifications()).length; })()`)
	}
	assert.Equal(t, 1, shown(push("a")))
	assert.Zero(t, shown(`const [notification] = await registration.getNotifications();
		self.dispatchEvent(new NotificationEvent("notificationclick", {notification, action: notification.actions[0].action}))`))
	assert.Equal(t, []string{"Call the bank"}, p.titles("done"))
	assert.Zero(t, shown(push("a")), "a repeat delivery")
}

func TestInABrowserAThumbHasRoomAndNoToastCoversThePage(t *testing.T) {
	s := signedIn(t)
	s.Show(375, "light")
	w := fill(s.assistant, "Plan")
	for _, path := range slices.Concat(lists, w.records()) {
		s.visit(path)
		assert.Empty(t, apptest.Evaluate[[]string](s.Tab, `[...document.querySelectorAll("main :is(button:not(.tick), .button, .icon, .tabs a, .rows .title, select, input:not([type=checkbox], [type=radio]))")]
			.filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44).map((each) => each.outerHTML.slice(0, 100))`), path)
	}
	s.visit("/")
	s.Fill("Add a task", "Buy stamps !30m\r")
	s.Until(`document.querySelector(".toast")?.getBoundingClientRect().top >= document.querySelector("main").getBoundingClientRect().bottom`)
	s.Press("Buy stamps")
	s.Fill("Reminders, as 30m, 1d or 09:00", "1 hour, 8am\t")
	s.Until(`document.querySelector("[name=reminders]").value === "1h, 08:00"`)
}
