//go:build browser

package site_test

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
)

func browser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	ctx, cancelTimeout := context.WithTimeout(context.WithoutCancel(t.Context()), 2*time.Minute)
	ctx, cancelBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, cancelTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { cancelTab(); cancelBrowser(); cancelTimeout() })
	return ctx
}

func evaluate[T any](ctx context.Context, t *testing.T, expression string) T {
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression))
	require.NoError(t, err)
	return value
}

func TestInABrowserAVisitorUnlocksAPageAndReadsItOnAPhone(t *testing.T) {
	client, ctx := apptest.Owner(t, apptest.MCP), browser(t)
	const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="100"><script>document.title = "ran"</script></svg>`
	client.Upload(args{"name": "wide.svg"}, strings.NewReader(drawing))
	long := strings.Repeat("wide", 100)
	page := client.NewPage(args{
		"title": "Title",
		"body":  "![[wide.svg]] <img src=x onerror=\"document.title = 'ran'\">\n\n" + long + "\n\n```\n" + long + "\n```\n\n| a |\n|-|\n| " + long + " |",
	}, args{"password": "пароль"})

	require.NoError(t, chromedp.Do(ctx,
		chromedp.EmulateViewport(375, 700),
		chromedp.Navigate(page.URL),
		chromedp.SendKeys(chromedp.CSS("#password"), "wrong\r"),
		chromedp.WaitVisible(chromedp.CSS(".problem")),
		chromedp.SendKeys(chromedp.CSS("#password"), "пароль\r"),
		chromedp.WaitVisible(chromedp.CSS("article")),
	))
	_, err := chromedp.Run(ctx, chromedp.Poll[bool](`document.readyState === "complete" && document.images[0].complete`))
	require.NoError(t, err)
	assert.Equal(t, "Title", evaluate[string](ctx, t, "document.title"))
	assert.Equal(t, 2000, evaluate[int](ctx, t, "document.images[0].naturalWidth"), "the password also opens the page's files")
	assert.Zero(t, evaluate[int](ctx, t, "document.documentElement.scrollWidth - document.documentElement.clientWidth"), "nothing is wider than the screen")

	const background = "getComputedStyle(document.body).backgroundColor"
	light := evaluate[string](ctx, t, background)
	_, err = chromedp.Call(ctx, emulation.SetEmulatedMedia,
		emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}})
	require.NoError(t, err)
	assert.NotEqual(t, light, evaluate[string](ctx, t, background))
}
