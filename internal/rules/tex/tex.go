// Package tex typesets TeX as MathML, which browsers show without a script. It runs Temml, since Go has no such library.
package tex

import (
	_ "embed"
	"sync"
	"time"

	"github.com/dop251/goja"
	lru "github.com/hashicorp/golang-lru/v2"
)

// The folder built comes from web/.
var (
	//go:embed built/temml.js
	script string
	// Stylesheet is what a page with math needs.
	//go:embed built/math.css
	Stylesheet []byte
)

// A few macros can spell a vast formula, so each has only so much room and time.
const longest, deepest, patience = 16 << 10, 2000, 250 * time.Millisecond

type formula struct {
	tex       string
	isDisplay bool
}

type engine struct {
	*goja.Runtime
	render goja.Callable
}

var (
	program = sync.OnceValue(func() *goja.Program { return goja.MustCompile("temml.js", script, false) })
	engines = sync.Pool{New: func() any {
		runtime := goja.New()
		runtime.SetMaxCallStackSize(deepest)
		if _, err := runtime.RunProgram(program()); err != nil {
			panic(err)
		}
		render, _ := goja.AssertFunction(runtime.Get("temml").ToObject(runtime).Get("renderToString"))
		return &engine{runtime, render}
	}}
	recent, _ = lru.New[formula, string](2000) // fails only for a size below 1
)

// Typeset returns MathML that has yet to be sanitised, or "" for TeX that it cannot read.
func Typeset(tex string, isDisplay bool) string {
	if known, isKnown := recent.Get(formula{tex, isDisplay}); isKnown || len(tex) > longest {
		return known
	}
	e := engines.Get().(*engine)
	deadline := time.AfterFunc(patience, func() { e.Interrupt("too slow") })
	value, err := e.render(goja.Undefined(), e.ToValue(tex), e.ToValue(map[string]any{"displayMode": isDisplay, "throwOnError": true}))
	if deadline.Stop() { // otherwise the interruption could reach the next formula
		engines.Put(e)
	}
	if err != nil {
		return ""
	}
	mathML := value.String()
	if len(mathML) <= longest {
		recent.Add(formula{tex, isDisplay}, mathML)
	}
	return mathML
}
