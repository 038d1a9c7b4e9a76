package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skulk-go/skulk/internal/spell"
)

// These are the remedies for what people bring from Python, Lua, C and Go, or paste from a word processor.

// Table makes a map from rows whose keys are several words with spaces between.
func Table(rows map[string]string) map[string]string {
	table := map[string]string{}
	for keys, value := range rows {
		for key := range strings.FieldsSeq(keys) {
			table[key] = value
		}
	}
	return table
}

const (
	aValue    = "a value"
	endOfLine = "the end of the line"

	ifForm    = "write if … then … else …"
	noPower   = "write a power as x*x"
	noLoops   = "there are no loop statements; read a list with sum(x for x in list), min, max, any or best"
	aComment  = "a comment starts with //"
	useForm   = `write use "steering" for a stock file, or use "./mine.grl"`
	statement = "write let, state, return, name = … or an output such as vector: …"
)

const foreignQuotes = "'`‘’“”„"

// foreign has a remedy for each symbol that the language lacks.
var foreign = Table(map[string]string{
	"?":                    ifForm,
	"^ **":                 noPower,
	"°":                    "write an angle as 30deg",
	"~= <> !== ≠":          "write !=",
	"===":                  "write ==",
	"=> ≥":                 "write >=",
	"=< ≤":                 "write <=",
	"~":                    "write ! for not",
	"− – —":                "write a plain -",
	"× ·":                  "write *",
	"÷":                    "write /",
	"\\":                   "a line goes on by itself after an operator, and inside brackets",
	"->":                   "write a field as self.health, and a result's type right after the parameters",
	string(utf8.RuneError): "save the file as UTF-8",
})

// foreignSymbol returns the foreign operator that a text starts with, or "".
func foreignSymbol(text string) string {
	for size := min(3, len(text)); size > 1; size-- {
		if foreign[text[:size]] != "" && text[0] < utf8.RuneSelf {
			return text[:size]
		}
	}
	return ""
}

func characterRemedy(r rune) string {
	if remedy := foreign[string(r)]; remedy != "" {
		return remedy
	}
	if strings.TrimSpace(string(r)) == "" {
		return "use a plain space"
	}
	return "remove it"
}

var unitSpellings = Table(map[string]string{
	"s sec secs second seconds":               "s",
	"ms msec millis millisecond milliseconds": "ms",
	"deg degs degree degrees":                 "deg",
})

func unitRemedy(digits, unit string) string {
	switch lower := strings.ToLower(unit); {
	case unitSpellings[lower] != "":
		return "write " + digits + unitSpellings[lower]
	case lower == "f":
		return "every number is a float, so write " + digits
	case lower == "rad":
		return "angles are in radians already, so write " + digits
	case lower == "min":
		return "write " + digits + " * 60s"
	case digits == "0" && lower[0] == 'x':
		return "numbers are written in decimal"
	}
	return "use s, ms or deg, no unit for a length, or * to multiply"
}

var tokenRemedies = Table(map[string]string{
	"and":               "write && for and",
	"or":                "write || for or",
	"mod":               "write % for mod",
	"= is":              "to compare, write ==",
	":=":                "to name a signal, write let name = …",
	"elif elseif elsif": "write else if",
	"end endif":         "an if needs no end, and a block ends with }",
	"where when":        "to choose among elements, write if",
	"if":                "the condition comes first, so " + ifForm,
})

// remedy guesses why the current token stands where another was wanted. It may return "".
func (p *parser) remedy(want string) string {
	touches := p.tok.offset == p.last.offset+len(p.last.text)
	switch found := p.tok; {
	case p.last.text == "not":
		return "write ! for not"
	case p.last.text == "%" && want == aValue:
		return "% is a remainder; write 50% as 0.5"
	case slices.Contains(DeclKeywords, p.last.text) && found.text == "(":
		return "declarations have no groups; write " + p.last.text + " on each line"
	case want == `"in"` && found.text == ",":
		return "a loop names only the element, as in: for r in rays"
	case found.text == "in" && p.ahead.kind == number:
		return "only a parameter has a range; to test a value, write 0 <= x && x <= 1"
	case found.text == "in" && p.last.kind == word && want == `"," or ")"`:
		return "say first what each element gives, as in: " + p.last.text + " for " + p.last.text + " in …"
	case found.text == "{" && p.last.kind == word && touches && want == endOfLine:
		return "a record cannot be written out; it comes from the game, as an input or a parameter"
	case found.kind == word && p.ahead.text == ":" && want == endOfLine:
		return "start a new line here, or put ; before it"
	case found.kind == word && p.ahead.text == ":" && want == `")"`:
		return "put a comma before it"
	case p.last.kind == number && unitSpellings[found.text] != "":
		return "a unit follows its number with no space, as in " + p.last.text + unitSpellings[found.text]
	case p.last.kind == number && found.text == "," && p.ahead.kind == number:
		return "write a fraction with a point, as in 1.5"
	case p.last.kind == number && (found.text == "(" || found.kind == word && tokenRemedies[found.text] == "" && want == endOfLine):
		return "to multiply, write *"
	case tokenRemedies[found.text] != "":
		return tokenRemedies[found.text]
	case want == `"then"`:
		return ifForm + ", with no braces or colons"
	case found.text == "," && (want == endOfLine || p.brackets == 0):
		return "write one to a line, with no commas"
	case found.text == "-" && p.last.kind == word && touches:
		return "join the words of a name with _"
	case want == aValue && (found.text == "[" || found.text == "{"):
		return "a vector is vec(x, y), and a list comes from an input, or is one such as rays or allies"
	}
	return ""
}

var declRemedies = Table(map[string]string{
	"import from include require using":   useForm,
	"def function fn fun void":            "write func name(x float) = …",
	"let var local float int double bool": "outside a block, write const name = … or input name float",
	"state":                               "state goes inside a func or a behavior",
	"vector activation face":              "an output goes inside behavior name() { … }",
	"class":                               "write behavior name() { … }",
	"struct type":                         "write record name { at vec } or enum name { calm, wary }",
	"package module":                      "a file needs no heading, so remove the line",
	"-":                                   aComment,
	"}":                                   "it closes nothing, so remove it",
})

func declRemedy(word string) string {
	if remedy := declRemedies[word]; remedy != "" {
		return remedy
	}
	return spell.Remedy(word, DeclKeywords)
}

// whyNoStatement explains a line of a block that is not a statement.
func (p *parser) whyNoStatement() string {
	first, next := p.tok.text, p.ahead.text
	switch {
	case p.inPlan && first == "if":
		return "a step cannot stand in an if; write do if … then a() else b(), or skip it with until"
	case p.inPlan && slices.Contains([]string{"repeat", "loop", "goto", "while"}, first):
		return "a plan has no loops or jumps; after its last step comes the first, and a step can do another plan"
	case first == "if":
		return "if is an expression, not a statement; write name = if … then … else …"
	case first == "for" || first == "while":
		return noLoops
	case first == "-" && next == "-":
		return aComment
	case Precedence[first] > 0 || first == ".":
		return "a line cannot start with " + first + "; put it at the end of the line before"
	case next == ":=":
		return "to name a signal, write let " + first + " = …"
	}
	remedy := statement
	switch {
	case first == "vector" || first == "action" || first == "activation" || first == "face":
		remedy = "an output takes a colon, as in " + first + ": …"
	case slices.Contains(DeclKeywords, first):
		remedy = "declarations go outside blocks; in here, name a signal with let"
	case p.inPlan && first != "end" && !p.ahead.startsLine && p.ahead.kind != word:
		remedy = "a step is do " + first + "(…) for 1s, do " + first + "(…) until …, or wait until …"
	case first == "do" || first == "wait":
		remedy = "steps go in a plan, so write plan in place of behavior"
	case first == "end":
		remedy = "a block ends with }"
	case p.tok.kind != word || p.ahead.startsLine:
	case (next == "+" || next == "-") && strings.HasPrefix(p.source.Text[p.ahead.offset+1:], next):
		remedy = "to count, write " + first + " " + next + "= 1"
	case next == "." || next == "[":
		remedy = "only state can be assigned, and only as a whole"
	case next == "(":
		remedy = "a call has no effect by itself, so return it or name it with let"
	case Precedence[next] > 0:
		remedy = "a value has no effect by itself, so return it or name it with let"
	case p.ahead.kind == word && spell.Nearest(first, []string{"let", "state", "return"}) != "":
		remedy = spell.Remedy(first, []string{"let", "state", "return"})
	case p.ahead.kind == word:
		remedy = "write let " + next + " = …, or state " + next + " = … to keep it from tick to tick"
	}
	return `"` + strings.Trim(first, `"`) + `" does not start a statement; ` + remedy
}
