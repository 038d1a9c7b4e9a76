package syntax

// File is a parsed source.
type File struct {
	Source   *Source
	Decls    []*Decl
	Comments []Comment // all of them, in order
}

// Comment is a comment as it was written, with its markers.
type Comment struct {
	Pos  Pos
	Text string
}

// Decl is a declaration. Which fields are set depends on the keyword.
type Decl struct {
	Pos      Pos
	Keyword  string   // one of DeclKeywords
	Name     *Ident   // for use, the path without its quotes
	Doc      string   // the comments just above and at the end of the line, without markers
	Params   []*Param // also the values of an enum, and the fields of a record
	Type     *Ident   // of a const, an input or a function's result; "[]vec" is one name
	Value    Expr     // what follows "=", or nil
	ValueDoc string   // the comments inside Value
	Written  string   // the Value of a const, as it was written
	Body     []*Stmt
	Resumes  bool // a plan waits, and does not start over, when it has had no say
	End      Pos  // of the last token
}

// Proposes reports whether it declares a behavior, of which a plan is one.
func (d *Decl) Proposes() bool { return d.Keyword == "behavior" || d.Keyword == "plan" }

// IsCalled reports whether its name goes with parentheses.
func (d *Decl) IsCalled() bool { return d.Keyword == "func" || d.Proposes() }

// IsType reports whether it declares a type.
func (d *Decl) IsType() bool { return d.Keyword == "enum" || d.Keyword == "record" }

// Param is a parameter. It has a type, a default or both.
type Param struct {
	Name      *Ident
	Type      *Ident
	Default   Expr
	Written   string // Default, as it was written
	Low, High Expr   // the ends of its range, or nil
	Range     string // as it was written
	Doc       string
}

// StmtKind tells statements apart.
type StmtKind int

// The statements.
const (
	Let    StmtKind = iota // let Name [Type] = Value
	State                  // state Name [Type] [= Value]
	Assign                 // Name = Value, or Name Op= Value
	Output                 // Name: Value
	Return                 // return Value
	Step                   // do Value [until Until] [for For], or with wait in place of do and Value
)

// Stmt is one line of a block.
type Stmt struct {
	Pos   Pos
	Kind  StmtKind
	Name  *Ident
	Type  *Ident
	Op    string
	Value Expr
	Doc   string

	Until, For    Expr   // of a step; either may be nil
	Doing, Ending string // its Value and the rest, as they were written
}

// Expr is an expression.
type Expr interface{ Start() Pos }

type (
	// Ident is a name.
	Ident struct {
		Pos
		Name string
	}

	// Number is a literal. Value is in seconds or radians if Text has a unit.
	Number struct {
		Pos
		Text  string
		Value float64
	}

	// Text is a literal. Value is what stands between its quotes.
	Text struct {
		Pos
		Value string
	}

	// Paren is (X).
	Paren struct {
		Pos
		X Expr
	}

	// Unary is Op X.
	Unary struct {
		Pos
		Op string
		X  Expr
	}

	// Binary is X Op Y.
	Binary struct {
		Pos
		OpPos Pos
		Op    string
		X, Y  Expr
	}

	// If is "if Cond then Then else Else".
	If struct {
		Pos
		Cond, Then, Else Expr
	}

	// Select is X.Field.
	Select struct {
		Pos
		X     Expr
		Field *Ident
	}

	// Index is X[At].
	Index struct {
		Pos
		X, At Expr
	}

	// Call is Func(Args).
	Call struct {
		Pos
		Func *Ident
		Args []Arg
		End  Pos // of the closing parenthesis
	}

	// Loop is "Func(Value for Var in List if Filter by Score else Else, Options)". Filter, Score and Else may be nil.
	Loop struct {
		Pos
		Func, Var                        *Ident
		Value, List, Filter, Score, Else Expr
		Options                          []Arg
	}
)

// Arg is an argument. Name is nil if it goes by position.
type Arg struct {
	Name  *Ident
	Value Expr
}

// Start returns p, which makes every node that begins with a Pos an Expr.
func (p Pos) Start() Pos { return p }
