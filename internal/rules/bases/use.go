package bases

import "slices"

// Mentions reports whether an expression has a field or a method of one of some names.
func (e *Expr) Mentions(names ...string) bool { return e != nil && e.root.mentions(names) }

func (n *node) mentions(names []string) bool {
	return n.form != literal && slices.Contains(names, n.name) || slices.ContainsFunc(n.args, func(arg *node) bool { return arg.mentions(names) })
}

// Use is a property of the row that an expression names.
type Use struct {
	Name string
	// IsCompared is true on the right of == or !=, where it may be a text that lacks its quotes.
	IsCompared bool
	// Term is that of every note that has a value for it.
	Term string
}

// Uses returns them in order.
func (e *Expr) Uses() []Use { return e.root.uses(false) }

func (n *node) uses(isCompared bool) (all []Use) {
	if name, is := n.property(); is && !slices.Contains([]string{"value", "index", "acc"}, name) {
		return []Use{{name, isCompared && n.form == variable, termStart(name) + isSet}}
	}
	for i, arg := range n.args {
		all = append(all, arg.uses(i == 1 && (n.name == "==" || n.name == "!="))...)
	}
	return all
}
