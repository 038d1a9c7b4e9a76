package witness

// A reason that can stand in a plain sentence says so in a clause. One that leaves this to those under it has none.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/why"
)

// sensations word the percept's bools, when false and when true.
var sensations = map[string][2]string{
	"self.hidden":   {"the agent is not hidden", "the agent is hidden"},
	"self.hurt":     {"the agent was not just hurt", "the agent was just hurt"},
	"self.mapped":   {"the agent cannot plan paths", "the agent can plan paths"},
	"gun.reloading": {"the gun is not reloading", "the gun is reloading"},
	"enemy.visible": {"no enemy is in view", "an enemy is in view"},
	"enemy.known":   {"no enemy is known", "an enemy is known"},
	"enemy.missing": {"the enemy has not been missed", "the enemy is not where it was"},
	"noise.heard":   {"no noise has been heard", "a noise has been heard"},
	"cover.found":   {"no cover is in range", "cover is in range"},
	"cover.low":     {"the cover is not low", "the cover is low"},
	"door.near":     {"no door is near", "a door is near"},
	"door.ahead":    {"no door is in the way", "a door is in the way"},
}

// claimOf finds what a comment such as "near is whether the enemy is close, and awake." says of a bool that holds.
func claimOf(doc string) string {
	name, claim, _ := strings.Cut(doc, " is whether ")
	if strings.Contains(name, " ") {
		return ""
	}
	claim = firstSentence(claim)
	for _, end := range [...]string{", and ", ": "} {
		claim, _, _ = strings.Cut(claim, end)
	}
	return strings.TrimSuffix(claim, ".")
}

// verb is where "not" can go in a simple claim.
var verb = regexp.MustCompile(`^(the \w+ (?:is|has)) (\w+(?:ed|en|ne|me)\b[\w' ]*)$`)

func denied(claim string) string {
	if verb.MatchString(claim) && !strings.Contains(claim, " or ") {
		return verb.ReplaceAllString(claim, "$1 not $2")
	}
	return "it is not so that " + claim
}

// says words a term whose reason is complete.
func (t *tracer) says(x *term, r *why.Reason) string {
	name, doc := x.label()
	if x.Type != network.Bool && !x.remembers() || x.fixed() && r.Needs == "" {
		return ""
	}
	if x.is(network.Percept) && sensations[x.Field.Name] != [2]string{} {
		return sensations[x.Field.Name][t.value(x).Bits&1]
	}
	if claim := claimOf(doc); claim != "" && x.Type == network.Bool && t.holds(x) {
		return claim
	}
	if (x.def != nil || x.result != nil) && !x.remembers() && (r.Note == asAbove || why.Plain(r.Because)) {
		return ""
	}
	if claim := claimOf(doc); claim != "" && x.Type == network.Bool {
		return denied(claim)
	}
	return name + " is " + r.Value
}

// label returns the shortest name of a term, and its author's comment.
func (x *term) label() (name, doc string) {
	switch {
	case x.def != nil:
		name, doc = x.Var.Name, x.Var.Doc
	case x.result != nil && x.stock() == "":
		name, doc = x.Func.Decl.Name.Name, x.Func.Decl.Doc
	default:
		name = x.String()
	}
	return strings.TrimPrefix(name, "_"), doc
}

// firstSentence returns the start of a comment, on one line.
func firstSentence(doc string) string {
	doc = strings.TrimPrefix(strings.ReplaceAll(strings.ReplaceAll(doc, "\n", " "), "`", ""), "_")
	if i := strings.Index(doc, ". "); i >= 0 {
		return doc[:i+1]
	}
	return doc
}

// remembers reports whether a term is state, or a bool that is only another name for state, so that other ticks explain it.
func (x *term) remembers() bool {
	switch {
	case x.Type != network.Bool:
		return x.def != nil && x.def.state != nil
	case x.def != nil:
		return x.def.state != nil || x.def.value != nil && x.def.value.stock() != "" && x.def.value.remembers()
	case x.stock() != "":
		return slices.Contains([]string{"latch", "rose", "fell"}, x.stock())
	}
	return x.result != nil && x.result.remembers()
}

var relationWords = map[network.Op]string{network.Less: "under", network.AtMost: "not over", network.Greater: "over",
	network.AtLeast: "not under", network.Unequal: "not"}

// compares words how a subject stands to a limit. R is the subject's reason.
func compares(r *why.Reason, subject *term, op network.Op, limit *term, bound string) string {
	name, _ := subject.label()
	clause := name + " is " + r.Value
	switch stock := subject.stock(); {
	case stock == "true_time" && r.Value == "0s" && why.Plain(r.Because):
		return ""
	case stock == "time_since" && r.Value == "never":
		return subject.arg(0).String() + " has never held"
	case stock == "true_time":
		clause = subject.arg(0).String() + " has held for " + r.Value
	case stock == "time_since":
		clause = subject.arg(0).String() + " last held " + r.Value + " ago"
	}
	if op == network.Equal || r.Value == bound {
		return clause
	}
	if clause += ", " + relationWords[op] + " " + bound; limit.def != nil {
		name, _ = limit.label()
		clause += " (" + name + ")"
	}
	return clause
}
