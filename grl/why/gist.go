package why

import (
	"cmp"
	"slices"
	"strings"
)

// mostGrounds is how many clauses a sentence gives as its cause.
const mostGrounds = 3

// Gist answers in one sentence why the leader leads, or why the behavior that was asked about does not.
func (a *Account) Gist() string {
	b := a.Subject()
	switch {
	case b == nil && a.Leader == "":
		return "No behavior leads."
	case b == nil:
		return a.Leader + " leads."
	case b.Name != a.Leader:
		return b.String() + "."
	}
	claim := b.Name + " leads"
	if b.Step != "" {
		claim += " as " + b.Step
	}
	own := slices.DeleteFunc(slices.Clone(a.Reasons), func(r Reason) bool { return strings.HasSuffix(r.Signal, ".action") })
	if grounds := Grounds(own, mostGrounds); grounds != "" {
		return claim + ", because " + grounds + "."
	}
	if b.Step == "" && len(own) > 0 && own[0].Note == "" {
		return claim + ", because it is always active and nothing outranks it."
	}
	return claim + "."
}

// String gives the name and the outcome as a clause, such as "shoot is inactive: no enemy is in view".
func (b Behavior) String() string {
	if verb, _, _ := strings.Cut(b.Outcome, " "); strings.HasSuffix(verb, "s") {
		return b.Name + " " + b.Outcome
	}
	return b.Name + " is " + b.Outcome
}

// Grounds boils reasons down to at most so many clauses, the plainest first. It is empty if only constants decided.
func Grounds(reasons []Reason, most int) string {
	all := clauses(nil, reasons, func(r *Reason) string { return r.Says })
	if all == nil {
		all = clauses(nil, reasons, reading)
	}
	slices.SortStableFunc(all, func(a, b string) int { return cmp.Compare(obscurity(a), obscurity(b)) })
	if first := slices.IndexFunc(all, isCode); first > 0 {
		all = all[:first]
	}
	if all = all[:min(len(all), most)]; len(all) < 2 {
		return cmp.Or(all...)
	}
	last := len(all) - 1
	if slices.ContainsFunc(all, func(clause string) bool { return strings.Contains(clause, ",") }) {
		return strings.Join(all[:last], "; ") + "; and " + all[last]
	}
	return strings.Join(all[:last], ", ") + " and " + all[last]
}

// Plain reports whether some of the grounds of reasons can be read without reading code.
func Plain(reasons []Reason) bool {
	return slices.ContainsFunc(reasons, func(r Reason) bool { return r.Says != "" && !isCode(r.Says) || r.Says == "" && Plain(r.Because) })
}

// clauses appends the words of the outermost reasons that have any.
func clauses(found []string, reasons []Reason, words func(*Reason) string) []string {
	for i := range reasons {
		if clause := words(&reasons[i]); clause == "" {
			found = clauses(found, reasons[i].Because, words)
		} else if !slices.Contains(found, clause) {
			found = append(found, clause)
		}
	}
	return found
}

// reading words a number at the end of a tree, unless it is only a name for a constant, as an urgency often is.
func reading(r *Reason) string {
	setting := !strings.ContainsAny(r.Signal, ".(") && r.Note != "a parameter" && r.Note != "an input"
	if r.Because != nil || r.Value == "" || setting || strings.HasSuffix(r.Signal, ".activation") || strings.HasSuffix(r.Signal, ".action") {
		return ""
	}
	return r.Signal + " is " + r.Value
}

// isCode reports whether a clause holds a call or a sum.
func isCode(clause string) bool {
	return strings.Count(clause, "(") > strings.Count(clause, " (") || strings.ContainsAny(clause, "…*/+&|") || strings.Contains(clause, " - ")
}

func obscurity(clause string) int {
	switch {
	case isCode(clause):
		return 2
	case strings.ContainsAny(clause, "0123456789"):
		return 1
	}
	return 0
}
