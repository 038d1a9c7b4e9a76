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
	Keyword  string // use, const, input, action, func or behavior
	Name     *Ident // for use, the path without its quotes
	Doc      string // the comments just above and at the end of the line, without markers
	Params   []*Param
	Type     *Ident // of a const, an input or a function's result; "[]vec" is one name
	Value    Expr   // what follows "=", or nil
	ValueDoc string // the comments inside Value
	Body     []*Stmt
	End      Pos // of the last token
}

// Param is a parameter. It has a type, a default or both.
type Param struct {
	Name    *Ident
	Type    *Ident
	Default Expr
	Doc     string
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

	// Loop is "Func(Value for Var in List if Filter by Score else Else)". The last three may be nil.
	Loop struct {
		Pos
		Func, Var                        *Ident
		Value, List, Filter, Score, Else Expr
	}
)

// Arg is an argument. Name is nil if it goes by position.
type Arg struct {
	Name  *Ident
	Value Expr
}

// Start returns p, which makes every node that begins with a Pos an Expr.
func (p Pos) Start() Pos { return p }
