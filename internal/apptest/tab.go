//go:build browser

package apptest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

// Tab is a page in Chromium. It finds controls by the names that a person sees, and works them by
// keyboard alone. A script's error or a breach of the content policy fails the test.
type Tab struct {
	Context context.Context
	t       *testing.T
}

// NewTab starts a browser of its own.
func NewTab(t *testing.T) Tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	ctx, cancelTimeout := context.WithTimeout(context.WithoutCancel(t.Context()), 8*time.Minute)
	ctx, cancelBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(func() { cancelBrowser(); cancelTimeout() })
	return Tab{ctx, t}.Another()
}

// Another opens a second tab in the same browser.
func (tab Tab) Another() Tab {
	ctx, cancel := chromedp.NewContext(tab.Context)
	messages, dialogs, watched := chromedp.Console(ctx), chromedp.Events(ctx, page.JavascriptDialogOpening), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if text := message.Text; err == nil && message.Type == "error" && !strings.Contains(text, "Failed to load resource") && !strings.Contains(text, "Response Status Error") {
				tab.t.Errorf("the page reported: %s", text)
			}
		}
	}()
	go func() {
		for _, err := range dialogs {
			if err == nil {
				_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
			}
		}
	}()
	tab.t.Cleanup(func() { cancel(); <-watched })
	opened := Tab{ctx, tab.t}
	opened.Show(1280, "light")
	opened.bypassServiceWorker(true) // whose requests SetNetwork would not reach
	return opened
}

// UseServiceWorker lets the app's one take the tab's requests.
func (tab Tab) UseServiceWorker() { tab.bypassServiceWorker(false) }

func (tab Tab) bypassServiceWorker(bypass bool) {
	_, err := chromedp.Call(tab.Context, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: bypass})
	require.NoError(tab.t, err)
}

// ServiceWorker returns the app's, to run scripts in.
func (tab Tab) ServiceWorker() Tab {
	targets, err := chromedp.Targets(tab.Context)
	require.NoError(tab.t, err)
	at := slices.IndexFunc(targets, func(each *target.Info) bool { return strings.HasSuffix(each.URL, "/worker.js") })
	require.GreaterOrEqual(tab.t, at, 0)
	ctx, cancel := chromedp.NewContext(tab.Context, chromedp.WithTargetID(targets[at].TargetID))
	tab.t.Cleanup(cancel)
	return Tab{ctx, tab.t}
}

// Show sets the screen's width and its colour scheme.
func (tab Tab) Show(width int64, scheme string) {
	tab.do(chromedp.EmulateViewport(width, 800))
	_, err := chromedp.Call(tab.Context, emulation.SetEmulatedMedia,
		emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
	require.NoError(tab.t, err)
}

func (tab Tab) do(action chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	require.NoError(tab.t, chromedp.Do(tab.Context, action))
}

// Open goes to an address.
func (tab Tab) Open(address string) { tab.t.Helper(); tab.do(chromedp.Navigate(address)) }

// Type presses keys wherever the focus is. chromedp's own KeyEvent would type a character even if the page took its key.
func (tab Tab) Type(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if len(events) > 2 && modifiers == nil {
			down.Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			for _, modifier := range modifiers {
				event.Modifiers |= int64(modifier)
			}
			_, err := chromedp.Call(tab.Context, input.DispatchKeyEvent, *event)
			require.NoError(tab.t, err)
		}
	}
}

// Click presses the mouse on the middle of the last element that matches a selector.
func (tab Tab) Click(selector string) {
	tab.t.Helper()
	tab.Until(`document.querySelector(%s)`, selector)
	at := Evaluate[[]float64](tab, fmt.Sprintf(`(({x, y, width, height}) => [x + width / 2, y + height / 2])([...document.querySelectorAll(%q)].at(-1).getBoundingClientRect())`, selector))
	tab.do(chromedp.MouseClickXY(at[0], at[1]))
}

// Evaluate returns the value of a script, once any promise is kept.
func Evaluate[T any](tab Tab, script string) T {
	tab.t.Helper()
	value, err := chromedp.Run(tab.Context, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	require.NoError(tab.t, err)
	return value
}

// Until waits for the page to be at rest and for a condition to hold. The arguments are put in as JSON.
func (tab Tab) Until(condition string, args ...any) {
	tab.t.Helper()
	for i, arg := range args {
		encoded, err := json.Marshal(arg)
		require.NoError(tab.t, err)
		args[i] = string(encoded)
	}
	const atRest = `document.readyState === "complete" && !document.querySelector(".htmx-request, .htmx-settling, [aria-busy=true]")`
	condition = fmt.Sprintf(condition, args...)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(15 * time.Millisecond) {
		// It fails while one page gives way to the next.
		if holds, _ := chromedp.Run(tab.Context, chromedp.Evaluate[bool](atRest+" && Boolean("+condition+")")); holds {
			return
		}
	}
	tab.t.Fatalf("never true: %s\nthe page says: %s", condition, Evaluate[string](tab, "location.href + document.body.innerText"))
}

// Sees waits for texts to show.
func (tab Tab) Sees(texts ...string) {
	tab.t.Helper()
	tab.Until(`%s.every((text) => document.body.innerText.includes(text))`, texts)
}

// Lacks waits for a text to leave the main part of the page.
func (tab Tab) Lacks(text string) {
	tab.t.Helper()
	tab.Until(`!document.querySelector("main").innerText.includes(%s)`, text)
}

// Focus goes to the first control that Tab reaches and that has a name. A menu or a dialog comes before the page.
func (tab Tab) Focus(name string) {
	tab.t.Helper()
	tab.Until(`[":modal", ":popover-open", "[data-toasts]", "main", "body"]
		.flatMap((part) => [...document.querySelectorAll(part + " :is(a, button, input, select, textarea, summary, [contenteditable])")])
		.filter((each) => each.checkVisibility() && (each.tabIndex >= 0 || each.isContentEditable) && !each.matches(":disabled"))
		.filter((each) => (each.ariaLabel ?? (each.labels?.[0]?.querySelector("span") ?? each.labels?.[0] ?? each).innerText).trim().split("\n")[0] === %s)
		.some((each) => (each.focus(), document.activeElement === each))`, name)
}

// Press works a link, a button or a checkbox.
func (tab Tab) Press(name string) {
	tab.t.Helper()
	tab.Focus(name)
	tab.Type(Evaluate[string](tab, `document.activeElement.localName === "input" ? " " : "\r"`))
}

// Fill replaces a field's text. A date, a time or a list is set outright, since its keys vary with the locale.
func (tab Tab) Fill(name, value string) {
	tab.t.Helper()
	tab.Focus(name)
	if Evaluate[bool](tab, `/date|time|select/.test(document.activeElement.type)`) {
		tab.Until(`((field, value) => {
			field.value = [...field.options ?? []].find((option) => option.text.startsWith(value))?.value ?? value;
			return field.dispatchEvent(new Event("change", {bubbles: true}));
		})(document.activeElement, %s)`, value)
		return
	}
	tab.Until(`(document.activeElement.select(), true)`)
	tab.Type("\b" + value)
}

// Network is how a tab's requests fare. The zero value is as they really do.
type Network struct {
	IsOffline bool
	Delay     time.Duration
}

// SetNetwork holds until it is set again.
func (tab Tab) SetNetwork(state Network) {
	_, err := chromedp.Call(tab.Context, network.OverrideNetworkState, network.OverrideNetworkStateParams{Offline: state.IsOffline, DownloadThroughput: -1, UploadThroughput: -1})
	require.NoError(tab.t, err)
	rule := &network.Conditions{Offline: state.IsOffline, Latency: float64(state.Delay.Milliseconds()), DownloadThroughput: -1, UploadThroughput: -1}
	_, err = chromedp.Call(tab.Context, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{MatchedNetworkConditions: []*network.Conditions{rule}})
	require.NoError(tab.t, err)
}
