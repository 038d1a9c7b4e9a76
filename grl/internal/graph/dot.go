package graph

import (
	"bytes"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// kind is a sort of node, given as the attributes that draw it.
type kind string

const (
	percept  kind = `shape=box, color="#c9d8e8", fillcolor="#eef4fa", fontcolor="#33506e", fontsize=9`
	port     kind = `shape=cds, margin="0.15,0.12", color="#7fae86", fillcolor="#e4f3e6"`
	signal   kind = `shape=box, style="filled,rounded", color="#9aa0a6", fillcolor=white`
	state    kind = `shape=box, style="filled,rounded", peripheries=2, color="#9aa0a6", fillcolor=white`
	behavior kind = `shape=box, style="filled,rounded", color="#d19a3a", fillcolor="#ffe9bd"`
	arbiter  kind = `shape=octagon, height=0.6, margin=0, color="#8a6fc0", fillcolor="#e7defa"`
	plan     kind = `shape=note, color="#c0706f", fillcolor="#fbe3e1"`
	result   kind = `shape=box, style="filled,rounded", color="#3c4043", fillcolor="#3c4043", fontcolor=white`
)

type node struct {
	kind  kind
	name  string
	notes []string
	feeds []feed
}

// feed is what flows into a node, and as what.
type feed struct {
	label string
	sources
}

func (n *node) feed(label string, from sources) *node {
	n.feeds = append(n.feeds, feed{label, from})
	return n
}

func (n *node) proposes() bool {
	return n.kind == behavior || n.kind == arbiter || n.kind == plan || n.kind == result
}

// cluster holds what one call of a behavior is made of.
type cluster struct {
	name     string
	nodes    []*node
	clusters []*cluster
}

func (c *cluster) add(k kind, name string) *node {
	c.nodes = append(c.nodes, &node{kind: k, name: name})
	return c.nodes[len(c.nodes)-1]
}

type writer struct {
	bytes.Buffer
	arrows   bytes.Buffer // they go last, since Graphviz puts a node in the cluster that first names it
	ids      map[*node]int
	inputs   map[*network.Port]*node
	outside  cluster // of the inputs
	clusters int
}

// write names nodes by number, so the author's names appear only in labels.
func write(root *cluster) []byte {
	w := &writer{ids: map[*node]int{}, inputs: map[*network.Port]*node{}}
	fmt.Fprintf(w, `digraph "%s" {
	graph [rankdir=LR, nodesep=0.15, ranksep=0.4, fontname=Helvetica, fontsize=10, fontcolor="#80868b", labeljust=l]
	node [style=filled, fontname=Helvetica, fontsize=12, height=0.3, margin="0.1,0.05"]
	edge [tailport=e, color="#9aa0a6", arrowsize=0.6, fontname=Helvetica, fontsize=9, fontcolor="#5f6368"]
`, root.name)
	w.cluster(root, "\t")
	w.cluster(&w.outside, "\t")
	return append(append(w.Bytes(), w.arrows.Bytes()...), "}\n"...)
}

func (w *writer) id(n *node) int {
	if w.ids[n] == 0 {
		w.ids[n] = len(w.ids) + 1
	}
	return w.ids[n]
}

func (w *writer) cluster(c *cluster, indent string) {
	for _, inner := range c.clusters {
		if len(inner.nodes)+len(inner.clusters) < 2 {
			w.cluster(inner, indent)
			continue
		}
		w.clusters++
		fmt.Fprintf(w, "%ssubgraph cluster_%d {\n", indent, w.clusters)
		fmt.Fprintf(w, "%s\tgraph [label=\"%s\", style=\"filled,rounded\", color=\"#dadce0\", fillcolor=\"#0000000a\"]\n", indent, inner.name)
		w.cluster(inner, "\t\t")
		fmt.Fprintf(w, "%s}\n", indent)
	}
	for _, n := range c.nodes {
		w.node(n, indent)
	}
}

func (w *writer) node(n *node, indent string) {
	var all sources
	var order []*node
	labels := map[*node][]string{}
	for _, f := range n.feeds {
		all.add(sources{stale: f.stale, fields: f.fields, calls: f.calls})
		from := slices.Clone(f.nodes)
		for _, input := range f.inputs {
			if w.inputs[input] == nil {
				w.inputs[input] = w.outside.add(port, input.Name)
			}
			from = append(from, w.inputs[input])
		}
		for _, source := range from {
			if labels[source] == nil && source != n {
				order = append(order, source)
			}
			labels[source] = union(labels[source], []string{f.label})
		}
	}

	all.fields = slices.DeleteFunc(all.fields, func(name string) bool { return name == "dt" }) // every timer reads it
	notes := n.notes
	if !n.proposes() {
		notes = all.calls
	}
	label := html.EscapeString(n.name)
	if n.proposes() {
		label = "<b>" + label + "</b>"
	}
	if notes != nil {
		lines := wrap(notes)
		if n.kind == plan { // one step to a line
			lines = notes
		}
		label += `<br/><font point-size="9">` + strings.ReplaceAll(html.EscapeString(strings.Join(lines, "\n")), "\n", "<br/>") + "</font>"
	}
	fmt.Fprintf(w, "%sn%d [label=<%s>, %s]\n", indent, w.id(n), label, n.kind)
	if len(all.fields) > 0 {
		slices.Sort(all.fields)
		fmt.Fprintf(w, "%sp%d [label=\"%s\\l\", %s]\n", indent, w.id(n), strings.Join(wrap(all.fields), `\l`), percept)
		fmt.Fprintf(&w.arrows, "\tp%d -> n%[1]d [color=\"#a9c0d8\", weight=4]\n", w.id(n))
	}
	for _, source := range all.stale {
		if source != n {
			fmt.Fprintf(&w.arrows, "\tn%d -> n%d [dir=back, style=dashed, weight=0]\n", w.id(n), w.id(source))
		}
	}
	for _, source := range order {
		var style []string
		if text := strings.Trim(strings.Join(labels[source], " "), " "); text != "" && text != source.name && len(labels[source]) < 3 {
			style = append(style, `label="`+strings.ReplaceAll(text, " ", `\n`)+`"`)
		}
		if source.proposes() {
			style = append(style, `color="#3c4043", penwidth=1.4`)
		}
		fmt.Fprintf(&w.arrows, "\tn%d -> n%d [%s]\n", w.id(source), w.id(n), strings.Join(style, ", "))
	}
}

// wrap lists words in short lines.
func wrap(words []string) (lines []string) {
	const width = 52
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += ", " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
