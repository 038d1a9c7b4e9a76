// Package check loads a program with the files that it uses, resolves its names, and checks its types and limits.
//
// The result is a tree for each function in which operators, built-ins and named arguments have become the
// operations of package network. Declarations are checked on first use, which finds recursion and lets a
// function's result type be inferred. Each function also sums up what inlining it will cost, so a network that
// would explode is refused before any of it is built.
package check

import (
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// The limits of a program.
const (
	MaxSize    = 4_000_000       // operations in all behaviors of a file, once calls are inlined
	MaxDepth   = syntax.MaxDepth // operations inside each other, once calls are inlined
	MaxLoops   = 4               // loops inside each other
	MaxActions = 64
	MaxFiles   = 1_000
	MaxMembers = 256 // of an enum or a record
)

// Program is a checked file.
type Program struct {
	Behaviors []*Func // those of the file itself, in order
	Inputs    []*network.Port
	Actions   []string        // the name of each bit
	Types     []*network.Type // the enums and records of the file itself

	File     *syntax.File                 // the file itself
	Arbiters map[syntax.Pos][]syntax.Expr // the proposals of each arbiter, as they were written
	Unused   syntax.Problems              // the signals and inputs of the file itself that nothing reads
}

// Func is a function, a behavior, or a constant, which is like a function with no parameters.
type Func struct {
	Decl      *syntax.Decl
	Params    []*Var
	Body      []*Stmt
	Result    *Expr  // for a behavior with outputs, a Propose
	ResultDoc string // the comments on what it returns
	Vars      int    // how many parameters and locals it has
	Stock     bool   // it is from a stock file
	cost
}

// Var is a parameter, a local or a loop's element.
type Var struct {
	Name    string
	Doc     string
	Type    *network.Type
	Index   int
	Default *Expr
	Range   *network.Span // of a parameter, or nil
	Unit    network.Unit  // of a parameter, by its default and its range
	limits  string        // Range as it was written
	value   *Expr         // of a let
	state   bool
	writes  int  // how often it has been assigned so far
	read    bool // by something other than its own assignment
}

// Stmt gives a Var a value. Its Kind is Let, State or Assign.
type Stmt struct {
	Kind  syntax.StmtKind
	Pos   syntax.Pos
	Var   *Var
	Value *Expr
	Doc   string
}

// Expr is a call if Func is set, the value of Var if that is set, and otherwise the operation Op.
type Expr struct {
	Pos  syntax.Pos
	Type *network.Type
	Op   network.Op
	Args []*Expr
	Doc  string // the comment on an output

	Func   *Func
	Binds  []*Var // the parameter for each of Args, which are in the order written
	First  *Expr  // of the calls that always give what this one does, if it is a call that can share its state
	Closed bool   // First is the same wherever it is called, and not only within one run of this body
	Var    *Var
	Value  network.Value
	Field  *network.Field
	Port   *network.Port
	Unit   network.Unit  // of a literal, and of what is worked out from constants
	Query  network.Query // of a Pick
	Tests  []*Expr       // of a Pick: the parts of its condition, in the order in which it asks them

	known *network.Value // if it is plainly constant
}

// cost is what a piece of a program amounts to once its calls are inlined.
type cost struct {
	size, depth, loops, plans int
	asks                      network.Cost // of its dearest question to the percept
	stateful                  bool         // it has state or runs a behavior
	personal                  bool         // it draws a random number or handles a proposal, so each call differs
	varying                   bool         // it is not the same on every tick
}
