package markdown_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/markdown"
)

// site is a few texts that can link to and embed each other, and some files.
type site map[string]string

func (s site) source(name string) *markdown.Source {
	return &markdown.Source{Text: s[name], URL: "/" + name, Resolve: func(to markdown.Reference) markdown.Target {
		if mediaType, isFile := map[string]string{"a.png": "image/png", "a.mp3": "audio/mpeg", "a.pdf": "application/pdf"}[to.Target]; isFile {
			return markdown.Target{URL: "/" + to.Target, MediaType: mediaType}
		} else if _, exists := s[to.Target]; exists {
			return markdown.Target{URL: "/" + to.Target, Source: s.source(to.Target)}
		}
		return markdown.Target{}
	}}
}

func render(t *testing.T, text string) markdown.Page {
	page, err := markdown.Render(*site{
		"page":  text,
		"other": "intro[^n]\n\n## One\nfirst\n\n### Deep\nnested ^id\n\n## Two\n- listed\n\n^list\n\n[^n]: foot",
		"loop":  "again ![[loop]] ![[page]]",
	}.source("page"), "Title")
	require.NoError(t, err)
	return page
}

func TestObsidiansSyntax(t *testing.T) {
	for text, want := range map[string]string{
		"[[other]] [[other|<b>]]":          `<a href="/other">other</a> <a href="/other">&lt;b&gt;</a>`,
		"[[other#One#Deep É]] [[#^ID|x]]":  `<a href="/other#deep-%C3%A9">other › One › Deep É</a> <a href="#block-id">x</a>`,
		"[*a*](other#Two) [b](gone.md)":    `<a href="/other#two"><em>a</em></a> b</p>`,
		"[a][r]\n\n[r]: https://a.example": `<a href="https://a.example">a</a>`,
		"see https://a.example/x":          `<a href="https://a.example/x">https://a.example/x</a>`,
		"![[gone]]":                        `>gone</span></div>`,
		"![[a.png|100x145]]":               `<img src="/a.png" alt="" width="100" height="145" loading="lazy">`,
		"![a \"cat\"|80](a.png)":           `<img src="/a.png" alt="a &#34;cat&#34;" width="80" loading="lazy">`,
		"![[a.mp3]] ![[a.pdf#page=2]]":     `<audio controls="" preload="metadata" src="/a.mp3"></audio> <a class="unembedded" href="/a.pdf">a.pdf › page=2</a>`,
		"==a *b*== ~~c~~ a == b":           `<mark>a <em>b</em></mark> <del>c</del> a == b`,
		"one\ntwo #tag":                    "one<br>\ntwo " + `<span class="tag">#tag</span>`,
		"$a_1 * b_1 <$ for $5 or $6":       `<mo>&lt;</mo></mrow></math> for $5 or $6`,
		"$5 and $10, $\\nonsense$":         `$5 and $10, <code>$\nonsense$</code>`,
		"a^[see [[other]]] `^[b]`":         `<a href="/other">other</a>`,
		"a^[*b*] c":                        "<li id=\"fn:1\">\n<p><em>b</em>",
		"$$a+b\n=c$$":                      `<mi>c</mi></mrow></math>`,
		"$$ cheap\n$$$ dear":               "$$ cheap<br>",
		"- [-] dropped":                    `data-mark="-"> dropped`,
		"- [/] half":                       `data-mark="/"> half`,
		"![Talk](https://youtu.be/a)":      `<a class="video" href="https://youtu.be/a">Talk</a>`,
		"![](https://a.example/b.mp4)":     `<video controls="" preload="metadata" src="https://a.example/b.mp4">`,
		`<iframe width="5" src="https://a.example/?a&amp;b"></iframe>`:                 `<a class="video" href="https://a.example/?a&amp;b">`,
		"a\n$$\n[[1]]\n=\n\n- b\n$$\nc":                                                "<mi>b</mi></mrow></math><p>c</p>",
		"a <title> or List<String>\n\nb":                                               "a &lt;title&gt; or List&lt;String&gt;</p>\n<p>b</p>",
		"<iframe src=x />\n\na <b>b\n\nc</div>":                                        "<p>a <b>b</b></p>\n<p>c</p>",
		"a<span hidden>x<b>x</b></span>b\n<div style='display: none'>\n\nx\n\n</div>c": "<p>ab</p>\nc",
		`<img width="5" src="a.png">`:                                                  `<img width="5" src="/a.png">`,
		"[[1]](https://a.example)":                                                     `<a href="https://a.example">[1]</a>`,
		"- [ ] a\n- [x] b\n- [x](other)":                                               `aria-label="To do"> a</li>` + "\n" + `<li><input type="checkbox" disabled="" checked="" aria-label="Done"> b</li>` + "\n" + `<li><a href="/other">x</a>`,
		"| a |\n|--:|\n| [[other\\|b]] |":                                              `<td align="right"><a href="/other">b</a></td>`,
		"a[^1]\n\n[^1]: note":                                                          `<li id="fn:1">`,
		"text ^my-id":                                                                  `text <span id="block-my-id"></span>`,
		"> [!WARNING]\n> body":                                                         "<div class=\"callout caution\"><div class=\"callout-title\">Warning</div>\n<p>body</p>\n</div>",
		"> [!faq]- *Why*?\n> > [!x] y":                                                 "<details class=\"callout caution\"><summary class=\"callout-title\"><em>Why</em>?</summary>\n<div class=\"callout note\"><div class=\"callout-title\">y</div>",
		"```go\nfunc f() {} // <c>\n```":                                               `<span class="keyword">func</span> <span class="name">f</span>() {} <span class="comment">// &lt;c&gt;</span>`,
		"```tasks\n[[other]] <b>\n```":                                                 "<pre tabindex=\"0\"><code>[[other]] &lt;b&gt;\n</code></pre>",
	} {
		assert.Contains(t, string(render(t, text).HTML), want, text)
	}
}

func TestEmbedsShowWhatTheyName(t *testing.T) {
	for text, want := range map[string]string{
		"![[other]]":                       "intro first nested listed foot",
		"![[other#One]]":                   "first nested",
		"![[other#one#deep]]":              "nested",
		"![[other#^id]]":                   "nested",
		"![[other#^list]]":                 "listed",
		"![[other#Two#Deep]]":              "",
		"![[#^i]]\n- first ^i\n\t- nested": "first nested first nested",
		"![[#^t]]\n\n| first |\n|-|\n^t":   "first first",
		"![[loop]]":                        "again",
		"![[#A]]\n# A\nfirst":              "first first",
		"# A\nfirst ![[#A]]\n":             "first first",
	} {
		var shown []string
		for word := range strings.FieldsFuncSeq(string(render(t, text).HTML), func(r rune) bool { return r < 'a' || r > 'z' }) {
			if slices.Contains([]string{"intro", "first", "nested", "listed", "foot", "again"}, word) {
				shown = append(shown, word)
			}
		}
		assert.Equal(t, want, strings.Join(shown, " "), text)
	}
	both := string(render(t, "own[^1] ![[other]]\n\n[^1]: x").HTML)
	assert.Equal(t, 1, strings.Count(both, `id="fn:1"`), "an embed's footnotes have ids of their own")
}

func TestAPageDescribesItself(t *testing.T) {
	page := render(t, "# title\n![[a.png]]\n\n## A `b`\n**First** [[other|words]] #own\n\n![[other]]\n\n## A b\n[^unused]: #no [[x]]")
	assert.Equal(t, []markdown.Heading{{Level: 2, Text: "A b", ID: "a-b"}, {Level: 2, Text: "A b", ID: "a-b_2"}}, page.Headings)
	assert.Equal(t, []string{"own"}, page.Tags)
	assert.Equal(t, "First words #own", page.Summary)
	assert.Equal(t, strings.Repeat("é ", 99)+"é…", render(t, strings.Repeat("é ", 200)).Summary)
}

func TestWhatHTMLHidesIsNoPartOfAPage(t *testing.T) {
	for _, opener := range []string{"div hidden", `section style="display:none"`, "template", "object"} {
		name, _, _ := strings.Cut(opener, " ")
		text := "<" + opener + ">\n\n# Secret\nsecret #secret ![[a.png]] [[secret]][^1] ^block\n\n</" + name + ">\n\n[^1]: a [[secret note]][^2]\n\n[^2]: #secret too\n\n# Open\nOpen [[other]] #open"
		page, references, err := markdown.Survey(text)
		require.NoError(t, err)
		assert.Equal(t, []markdown.Reference{{Target: "other"}}, references, opener)
		assert.Equal(t, []any{[]markdown.Heading{{Level: 1, Text: "Open", ID: "open"}}, []string{"open"}, "Open other #open"}, []any{page.Headings, page.Tags, page.Summary})
		assert.Empty(t, render(t, text).Image)

		embedding, err := markdown.Render(*site{"page": "![[n#Secret|a]] ![[n#^block|b]] ![[n#Open]]", "n": text}.source("page"), "")
		require.NoError(t, err)
		assert.NotRegexp(t, `(?i)>[^<]*secret|a\.png`, embedding.HTML, opener)
		assert.Contains(t, embedding.HTML, "#open</span>")
	}
	_, references, err := markdown.Survey(`<img hidden src="a.png"> <img src="b.png">`)
	require.NoError(t, err)
	assert.Equal(t, []markdown.Reference{{Target: "b.png"}}, references)
}

func TestNothingThatRunsGetsThrough(t *testing.T) {
	for _, text := range []string{
		`<script>alert(1)</script>`, `<img src=x onerror=alert(1)>`, `[a](javascript:alert(1))`, `<a href="jAvAsCrIpT:alert(1)">a</a>`,
		`![a](javascript:alert(1))`, `<iframe srcdoc="alert(1)"></iframe>`, `<svg><script>alert(1)</script></svg>`,
		`<form action="/alert"><button>x</button></form>`, `<style>alert{}</style>`, `<p style="alert">a</p>`,
		`<meta http-equiv="refresh" content="0;url=alert">`, `<base href="//alert">`, `[a](data:text/html,alert)`,
		`$\href{javascript:alert(1)}{a}$`, `<math href="alert"><mi style="background-color: url(alert)">a</mi></math>`,
		"```\"onload=\"alert(1)\nx\n```", `[[other#"onclick="alert(1)|a]]`,
	} {
		got := string(render(t, text).HTML)
		assert.NotRegexp(t, `(?i)<[^>]*alert|<(script|iframe|svg|form|style|meta|base)`, strings.ReplaceAll(got, "onclick-alert-1", ""), text)
	}
}

// slowPages are built to be slow. Each is as large as a note can be, or small enough to pass the first check.
func slowPages() map[string]string {
	pages := map[string]string{
		"5 MiB of brackets": strings.Repeat("[", 5<<20),
		"wide table":        strings.Repeat("|a", 2000) + "\n" + strings.Repeat("|-", 2000) + "\n" + strings.Repeat("a\n", 50_000),
		"long definition":   "[a]: https://a.example/" + strings.Repeat("a", 1<<20) + "\n\n" + strings.Repeat("[a] ", 90_000),
		"highlighting":      strings.Repeat("```html\n"+strings.Repeat(`a b="c `, 9000)+"\n```\n", 15),
		"long title":        "[a]: https://a.example '" + strings.Repeat(`"`, 9000) + "'\n\n" + strings.Repeat("[a] ", 2100),
		"heading path":      "# a" + strings.Repeat(".", 900_000) + "\n\n![[" + strings.Repeat("#a", 50_000) + "]]",
		"footnote uses":     strings.Repeat("[^a]", 15_000) + "\n\n[^a]: x",
		"prose":             strings.Repeat("Many plain words in a row, with little else between them at all.\n\n", 30_000),
	}
	for count := range 600 {
		pages["backticks"] += strings.Repeat("`", count) + strings.Repeat(" word", 600)
	}
	for _, piece := range []string{
		"[", "![", "[[a", "[a](", "[^a", ">", "- 1. ", "*a ", "*a _", "a* ", "==a ", "<a ", "$a ", "$a$ ", "^[", "^[a]", "$$", " #", " ^a", "[a]: b\n", "[^a]: ",
		"# a\n", "> [!a] b\n\n", "![[page]]", "![[wide]]", "[[#a]]", "%% ` %%", "%<!---->", "a@", "www.", "&", "<b>", "<b></i>", "$$\n", "<img ", "```a\n```\n",
	} {
		pages[fmt.Sprintf("%q", piece)] = strings.Repeat(piece, 190_000/len(piece))
	}
	return pages
}

func renderSlow(text string) (markdown.Page, error) {
	public, err := markdown.WithoutPrivate(text)
	if err != nil {
		return markdown.Page{}, err
	}
	return markdown.Render(*site{"page": public.Text, "wide": strings.Repeat("![[wide]] ![[page#a]] ", 1000)}.source("page"), "")
}

func TestAPageBuiltToBeSlowIsRefusedOrStaysSmall(t *testing.T) {
	refused := map[string]bool{"5 MiB of brackets": true, "wide table": true, "long definition": true, "long title": true, `"^[a]"`: true, `"%<!---->"`: true, `"[a]: b\n"`: true, `"%% ` + "`" + ` %%"`: true}
	for name, text := range slowPages() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		page, err := renderSlow(text)
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(256<<20), name)
		assert.Equal(t, refused[name], err != nil, "%s: %v", name, err)
		assert.Less(t, len(page.HTML), 8<<20, name)
	}
}

func BenchmarkRender(b *testing.B) {
	for name, text := range slowPages() {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = renderSlow(text)
			}
		})
	}
}
