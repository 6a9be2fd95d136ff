//go:build browser

package site_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/internal/apptest"
)

func TestInABrowserAVisitorUnlocksAPageAndReadsItOnAPhone(t *testing.T) {
	client, tab := apptest.Owner(t, apptest.MCP), apptest.NewTab(t)
	const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="100"><script>document.title = "ran"</script></svg>`
	client.Upload(args{"name": "wide.svg"}, strings.NewReader(drawing))
	long := strings.Repeat("wide", 100)
	page := client.NewPage(args{
		"title": "Title",
		"body":  "![[wide.svg]] <img src=x onerror=\"document.title = 'ran'\">\n\n" + long + "\n\n```\n" + long + "\n```\n\n| a |\n|-|\n| " + long + " |",
	}, args{"password": "пароль"})

	tab.Show(375, "light")
	tab.Open(page.URL)
	tab.Fill("Password", "wrong\r")
	tab.Until(`document.querySelector(".problem")`)
	tab.Fill("Password", "пароль\r")
	tab.Until(`document.querySelector("article") && document.images[0].complete`)
	assert.Equal(t, "Title", apptest.Evaluate[string](tab, "document.title"))
	assert.Equal(t, 2000, apptest.Evaluate[int](tab, "document.images[0].naturalWidth"), "the password also opens the page's files")
	assert.Zero(t, apptest.Evaluate[int](tab, "document.documentElement.scrollWidth - document.documentElement.clientWidth"), "nothing is wider than the screen")

	const background = "getComputedStyle(document.body).backgroundColor"
	light := apptest.Evaluate[string](tab, background)
	tab.Show(375, "dark")
	assert.NotEqual(t, light, apptest.Evaluate[string](tab, background))
}
