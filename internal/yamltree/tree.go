// Package yamltree reads a YAML document into a plain tree whose nodes know their place in the file.
//
// Aliases and merge keys are resolved, and scalars stay as typed, so that the caller, which knows what each should
// be, decides how to read it. Every error is one line, and the limits keep a small file from costing much.
//
// Stored scenarios rely on what goccy/go-yaml lets pass and libyaml does not, such as {at:[1,2]}.
package yamltree

import (
	"fmt"
	"slices"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/skulk-go/skulk/internal/text"
)

// Place is a position in a file, counted from 1. One with no line stands for a flag.
type Place struct {
	File         string
	Line, Column int
}

// Errorf returns an error that starts with file:line:column. The zero Place adds nothing.
func (p Place) Errorf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if p == (Place{}) {
		return err
	}
	if p.Line == 0 {
		return fmt.Errorf("%s: %w", p.File, err)
	}
	return fmt.Errorf("%s:%d:%d: %w", p.File, p.Line, p.Column, err)
}

// Kind is the form of a node.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Node is a value. Aliases share their children with the original.
type Node struct {
	Place
	Kind  Kind
	Text  string  // of a scalar, without its quotes
	Items []*Node // of a list
	Pairs []Pair  // of a map: its own, then those merged in with "<<"

	size, depth int
}

// Pair is an entry of a map.
type Pair struct{ Key, Value *Node }

// String describes the node for a message.
func (n *Node) String() string {
	switch n.Kind {
	case Scalar:
		return text.Quote(n.Text)
	case List:
		return fmt.Sprintf("a list of %d", len(n.Items))
	case Map:
		return "a set of keys"
	}
	return "empty"
}

// Parse reads the one document in data. An empty document is a Null node.
func Parse(name string, data []byte) (*Node, error) {
	b := builder{name: name, anchors: map[string]*Node{}}
	body, err := b.parse(data)
	if err != nil {
		return nil, err
	}
	if body == nil {
		return &Node{Place: b.place(nil)}, nil
	}
	return b.build(body)
}

type builder struct {
	name    string
	anchors map[string]*Node
}

func (b *builder) place(t *token.Token) Place {
	if t == nil || t.Position == nil {
		return Place{b.name, 1, 1}
	}
	return Place{b.name, max(t.Position.Line, 1), max(t.Position.Column, 1)}
}

func (b *builder) build(source ast.Node) (*Node, error) {
	n := &Node{Place: b.place(source.GetToken()), size: 1}
	switch source := source.(type) {
	case *ast.NullNode:
	case *ast.MappingNode:
		if !source.IsFlowStyle && len(source.Values) > 0 {
			n.Place = b.place(source.Values[0].Key.GetToken())
		}
		return n, b.fillMap(n, source.Values)
	case *ast.SequenceNode:
		n.Kind = List
		for _, value := range source.Values {
			item, err := b.child(n, value)
			if err != nil {
				return nil, err
			}
			n.Items = append(n.Items, item)
		}
	case *ast.AnchorNode:
		value, err := b.build(source.Value)
		b.anchors[source.Name.GetToken().Value] = value
		return value, err
	case *ast.AliasNode:
		name := source.Value.GetToken().Value
		if b.anchors[name] == nil {
			return nil, n.Errorf("nothing above is marked %s; define the anchor first, or put the text in quotes", text.Quote("&"+name))
		}
		alias := *b.anchors[name]
		alias.Place = n.Place
		return &alias, nil
	case *ast.LiteralNode:
		n.Kind, n.Text = Scalar, source.Value.Value
	case ast.ScalarNode:
		n.Kind, n.Text = Scalar, source.GetToken().Value
	default:
		return nil, n.Errorf(`this form of YAML is not supported; write plain "key: value" lines and lists`)
	}
	return n, nil
}

// child builds a node and counts it toward the limits of its parent.
func (b *builder) child(parent *Node, source ast.Node) (*Node, error) {
	n, err := b.build(source)
	if err != nil {
		return nil, err
	}
	parent.size, parent.depth = parent.size+n.size, max(parent.depth, n.depth+1)
	if parent.size > maxNodes {
		return nil, n.Errorf("the aliases expand to more than %d values; use fewer", maxNodes)
	}
	if parent.depth > maxDepth {
		return nil, tooDeep(n.Place)
	}
	return n, nil
}

func (b *builder) fillMap(n *Node, entries []*ast.MappingValueNode) error {
	n.Kind = Map
	seen := map[string]*Node{}
	var merged []*Node
	for _, entry := range entries {
		key, err := b.child(n, entry.Key)
		if err != nil {
			return err
		}
		if key.Kind != Scalar {
			return key.Errorf("a key is %v; write a name before the colon", key)
		}
		value, err := b.child(n, entry.Value)
		if err != nil {
			return err
		}
		if value.Kind == Null {
			value.Place = key.Place
		}
		switch {
		case seen[key.Text] != nil:
			return Duplicate(key, seen[key.Text])
		case !entry.Key.IsMergeKey():
			seen[key.Text], n.Pairs = key, append(n.Pairs, Pair{key, value})
		case value.Kind == List:
			merged = slices.Concat(merged, value.Items)
		default:
			merged = append(merged, value)
		}
	}
	for _, other := range merged {
		if other.Kind != Map {
			return other.Errorf(`"<<" cannot merge %v; give it a set of keys, as in "<<: *anchor"`, other)
		}
		for _, pair := range other.Pairs {
			if seen[pair.Key.Text] == nil {
				seen[pair.Key.Text], n.Pairs = pair.Key, append(n.Pairs, pair)
			}
		}
	}
	return nil
}

// Duplicate returns the error for a key that repeats an earlier one.
func Duplicate(key, first *Node) error {
	return key.Errorf("duplicate key %v, already given on line %d; keep one of them", key, first.Line)
}
