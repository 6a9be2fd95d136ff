package bases

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"beryl/internal/base/fault"
)

// View is one view of a base, ready to run.
type View struct {
	Name, Type string
	// Others are the names of all the base's views.
	Others   []string
	Filter   *Expr
	Formulas map[string]*Expr
	Columns  []Column
	// Orders start with Group, if the view has one.
	Orders []Order
	// Group and Image are nil unless the view names them. Limit is 0 for none.
	Group, Image *Expr
	Limit        int
}

// Column is a property that a view shows. Summary is nil, or takes the column's values as values.
type Column struct {
	Key, Name      string
	Value, Summary *Expr
	SummaryName    string
}

// written is a .base file. Display, and a sort's Column, are what early versions of Obsidian wrote.
type written struct {
	Filters             yaml.Node
	Formulas, Summaries map[string]string
	Display             map[string]string
	Properties          map[string]struct {
		DisplayName string `yaml:"displayName"`
	}
	Views []writtenView
}

type writtenView struct {
	Type, Name, Image string
	Filters           yaml.Node
	Order             []string
	Sort              []writtenOrder
	GroupBy           writtenOrder `yaml:"groupBy"`
	Limit             int
	Summaries         map[string]string
}

type writtenOrder struct{ Property, Column, Direction string }

func (w writtenOrder) order() Order {
	return Order{ParseProperty(cmp.Or(w.Property, w.Column)), strings.EqualFold(w.Direction, "desc")}
}

// ReadView reads a base, and returns its view of a name, or for "" its first.
func ReadView(source, name string) (view View, err error) {
	var base written
	if err := yaml.Unmarshal([]byte(source), &base); err != nil {
		return view, fmt.Errorf("it is not YAML in the form that Obsidian writes: %s", fault.Shorten(strings.Join(strings.Fields(err.Error()), " ")))
	}
	if base.Views == nil {
		base.Views = []writtenView{{}}
	}
	for _, each := range base.Views {
		view.Others = append(view.Others, cmp.Or(each.Name, "Table"))
	}
	at := slices.IndexFunc(view.Others, func(each string) bool { return name == "" || strings.EqualFold(each, name) })
	if at < 0 {
		return view, fmt.Errorf("it has no view %s. It has: %s", fault.Excerpt(name), strings.Join(view.Others, ", "))
	}
	chosen, r := base.Views[at], reader{}
	view.Name, view.Type, view.Limit, view.Formulas = view.Others[at], cmp.Or(chosen.Type, "table"), max(0, chosen.Limit), map[string]*Expr{}
	view.Filter = &Expr{joined("&&", []*node{r.filter(&base.Filters), r.filter(&chosen.Filters)})}
	for _, name := range sortedKeys(base.Formulas) {
		view.Formulas[name] = r.parse("the formula "+name, cmp.Or(base.Formulas[name], "null"))
	}
	if chosen.GroupBy.Property != "" {
		view.Orders = []Order{chosen.GroupBy.order()}
		view.Group = view.Orders[0].By
	}
	for _, each := range append(chosen.Sort, writtenOrder{Property: "file.name"}) {
		view.Orders = append(view.Orders, each.order())
	}
	if chosen.Image != "" {
		view.Image = ParseProperty(chosen.Image)
	}
	if chosen.Order == nil {
		chosen.Order = []string{"file.name"}
	}
	for _, key := range chosen.Order {
		view.Columns = append(view.Columns, r.column(base, chosen, key))
	}
	return view, r.err
}

// reader keeps the first error.
type reader struct{ err error }

func (r *reader) parse(what, text string) *Expr {
	expr, err := Parse(text)
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("%s %w", what, err)
	}
	return expr
}

func joined(sign string, parts []*node) *node {
	all := &node{value: sign == "&&" || parts == nil}
	for i, part := range parts {
		if all = (&node{form: operator, name: sign, args: []*node{all, part}}); i == 0 {
			all = part
		}
	}
	return all
}

func (r *reader) filter(written *yaml.Node) *node {
	if written.IsZero() || written.Tag == "!!null" {
		return &node{value: true}
	} else if written.Kind == yaml.ScalarNode {
		return r.parse(fmt.Sprint("the filter on line ", written.Line), written.Value).root
	}
	var all []*node
	for pair := range slices.Chunk(written.Content, 2) {
		if written.Kind != yaml.MappingNode || pair[1].Kind == yaml.MappingNode || !slices.Contains([]string{"and", "or", "not"}, pair[0].Value) {
			break
		}
		var parts []*node
		for _, each := range pair[1].Content {
			parts = append(parts, r.filter(each))
		}
		switch pair[0].Value {
		case "and":
			all = append(all, joined("&&", parts))
		case "or":
			all = append(all, joined("||", parts))
		default:
			all = append(all, &node{form: function, name: "not", args: []*node{joined("||", append(parts, &node{value: false}))}})
		}
	}
	if 2*len(all) != len(written.Content) || written.Kind != yaml.MappingNode {
		r.err = cmp.Or(r.err, fmt.Errorf("the filter on line %d must be an expression, or a list under and, or or not", written.Line))
	}
	return joined("&&", all)
}

var summaries = map[string]string{
	"Average": "values.mean().round(2)", "Min": "values.min()", "Max": "values.max()", "Sum": "values.sum()", "Median": "values.median()", "Stddev": "values.stddev().round(2)",
	"Earliest": `values.filter(value.isType("date")).sort()[0]`, "Latest": `values.filter(value.isType("date")).sort().reverse()[0]`,
	"Range":   `if(values.max() == null, values.filter(value).sort().reverse()[0] - values.sort()[0], values.max() - values.min())`,
	"Checked": "values.filter(value == true).length", "Unchecked": "values.filter(value == false).length",
	"Empty": "values.filter(value.isEmpty()).length", "Filled": "values.filter(!value.isEmpty()).length", "Unique": "values.filter(!value.isEmpty()).unique().length",
}

func (r *reader) column(base written, view writtenView, key string) Column {
	bare := strings.TrimPrefix(key, "note.")
	column := Column{Key: key, Value: ParseProperty(key), SummaryName: cmp.Or(view.Summaries[bare], view.Summaries["note."+bare])}
	column.Name = cmp.Or(base.Properties[bare].DisplayName, base.Properties["note."+bare].DisplayName, base.Display[bare], base.Display["note."+bare],
		strings.NewReplacer("formula.", "", "file.", "file ").Replace(bare))
	if source := cmp.Or(base.Summaries[column.SummaryName], summaries[column.SummaryName]); source != "" {
		column.Summary = r.parse("the summary "+column.SummaryName, source)
	}
	return column
}

// Summarise returns a column's summary over some files.
func (q *Query) Summarise(column Column, files []*File) Value {
	values := listFrom(files, func(file *File) Value { return q.Evaluate(column.Value, file) })
	q.locals = map[string]Value{"values": values}
	defer func() { q.locals = nil }()
	return q.Evaluate(column.Summary, nil)
}

// Exprs returns all the expressions that running the view may evaluate.
func (v View) Exprs() []*Expr {
	all := append(slices.Collect(maps.Values(v.Formulas)), v.Filter, v.Image)
	for _, column := range v.Columns {
		all = append(all, column.Value, column.Summary)
	}
	for _, order := range v.Orders {
		all = append(all, order.By)
	}
	return all
}
