package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/sim2d"
)

// With returns a copy of the scenario with settings such as "hunter.patience=2s", whose values are written as in a
// scenario file. After the agent's name comes one of its keys, such as speed, or else a param or an input;
// "hunter.params.speed" and "hunter.inputs.ammo" leave no doubt. With any setting, it checks that the copy can start.
func (s *Scenario) With(roster sim2d.Roster, written ...string) (*Scenario, error) {
	inputs := map[int]bool{} // only a kind's refusal tells that a name is an input
	for {
		changed, made, err := s.with(written, inputs)
		if err != nil || len(made) == 0 {
			return changed, err
		}
		if _, err = changed.Start(roster, 1); err == nil {
			return changed, nil
		}
		wrong, ok := errors.AsType[*settings.Error](err)
		i := slices.IndexFunc(made, func(m setting) bool {
			return ok && m.guessed && m.name == wrong.Name && strings.HasPrefix(err.Error(), m.place.File+": ")
		})
		switch {
		case i < 0 || inputs[i] || slices.Contains(wrong.Names, wrong.Name):
			return nil, err
		case slices.Contains(wrong.Others, wrong.Name):
			inputs[i] = true
		default:
			return nil, made[i].place.Errorf("%s has no key, param or input %s; %s", made[i].agent, text.Quote(wrong.Name),
				spell.Remedy(wrong.Name, slices.Concat(wrong.Names, wrong.Others, settableKeys())))
		}
	}
}

// setting is one change to the entries of a name.
type setting struct {
	agent, group, name string // the group is params, inputs, gun, or empty for a key of the entry
	guessed            bool   // the group was not written
	value              string
	place              yamltree.Place
}

func (m setting) key() string {
	return m.agent + "." + strings.TrimPrefix(m.group+"."+m.name, ".")
}

// fixedKeys say who the agents are, or hold other keys.
var fixedKeys = []string{"name", "count", "team", settings.Params, settings.Inputs}

func settableKeys() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(new(agent).readers())), func(key string) bool { return slices.Contains(fixedKeys, key) })
}

// with takes a bare name for a param, unless its position is among the inputs.
func (s *Scenario) with(written []string, inputs map[int]bool) (_ *Scenario, made []setting, _ error) {
	changed := *s
	if len(written) == 0 {
		return &changed, nil, nil
	}
	changed.agents, changed.duel = slices.Clone(s.entries()), s.duel && !s.Things
	for i, one := range written {
		m, err := changed.parseSetting(one)
		if err != nil {
			return nil, nil, err
		}
		if inputs[i] {
			m.group = settings.Inputs
		}
		if slices.ContainsFunc(made, func(other setting) bool { return other.key() == m.key() }) {
			return nil, nil, m.place.Errorf("%s is set twice; set it once", m.name)
		}
		if err := changed.set(m); err != nil {
			return nil, nil, err
		}
		made, changed.source.Settings = append(made, m), append(slices.Clip(changed.source.Settings), m.key()+"="+m.value)
	}
	return &changed, made, nil
}

func (s *Scenario) parseSetting(written string) (m setting, err error) {
	equals := strings.LastIndex(written, "=") // a name may hold one
	key := strings.TrimSpace(written[:max(equals, 0)])
	dot := strings.LastIndex(key, ".")
	if dot < 1 || strings.ContainsFunc(written, unicode.IsControl) {
		return m, fmt.Errorf("--set %s: write AGENT.KEY=VALUE, such as hunter.patience=2s", text.Quote(written))
	}
	m = setting{agent: key[:dot], name: key[dot+1:], value: strings.TrimSpace(written[equals+1:]), place: yamltree.Place{File: "--set " + written}}
	for _, group := range []string{settings.Params, settings.Inputs, gunKey} {
		if agent, ok := strings.CutSuffix(m.agent, "."+group); ok {
			m.agent, m.group = agent, group
			return m, nil
		}
	}
	switch own := keySpelling.Replace(strings.ToLower(m.name)); {
	case slices.Contains(fixedKeys, own):
		err = m.place.Errorf("%s cannot be set here; change it in the scenario", own)
	case s.duel && (own == "at" || own == "facing"):
		err = m.place.Errorf("on a bare level the seed places the agents; write a scenario to choose %s", own)
	case slices.Contains(settableKeys(), own):
		m.name = own
	default:
		m.group, m.guessed = settings.Params, true
	}
	return m, err
}

// partOfValue matches what is taken for an agent's name in a key such as medic.inputs.pickups.0.worth.
var partOfValue = regexp.MustCompile(`^.+?\.(?:params|inputs)\.[^.]+`)

func (s *Scenario) set(m setting) error {
	entries, err := s.entriesNamed(m.agent)
	if whole := partOfValue.FindString(m.agent); err != nil && whole != "" {
		return m.place.Errorf("a list, a point or a record is set as a whole; write %s=… as in a scenario", whole)
	}
	if err != nil {
		return m.place.Errorf("%w", err)
	}
	node, err := yamltree.Parse("", []byte(m.value))
	if err != nil || node.Kind == yamltree.Null {
		return m.place.Errorf("the value is %s; write it as in a scenario, such as 0.8, 2s, true or [3, 4]", text.Quote(m.value))
	}
	relocate(node, m.place)
	r := &reader{}
	v, pair := value{node, r, m.name}, yamltree.Pair{Key: &yamltree.Node{Kind: yamltree.Scalar, Place: m.place, Text: m.name}, Value: node}
	for _, a := range entries {
		switch m.group {
		case settings.Params:
			a.Params = merged(a.Params, map[string]any{m.name: v.setting()})
		case settings.Inputs:
			a.Inputs = merged(a.Inputs, map[string]any{m.name: v.setting()})
		case gunKey:
			value{&yamltree.Node{Kind: yamltree.Map, Place: m.place, Pairs: []yamltree.Pair{pair}}, r, gunKey}.fields("", a.gunReaders())
		default:
			a.readers()[m.name](v)
		}
		a.give(m.group, pair)
		switch {
		case m.group != "":
		case m.name == "kind" && isProgram(a.Kind):
			a.File, s.FS = a.Kind, cmp.Or(s.FS, files.OS)
		case m.name == "kind":
			a.File, a.Kind = "", strings.ToLower(a.Kind)
		case m.name == "behavior" && a.File == "":
			v.failf("behavior chooses within a .grl file, but the kind is %s; set the kind first", text.Quote(a.Kind))
		}
	}
	r.lookUpPoints(s.Level)
	return r.err
}

// give notes where a key was set, so that errors about it point there.
func (a *agent) give(group string, pair yamltree.Pair) {
	if group != "" {
		holder := &yamltree.Node{Place: a.place, Pairs: []yamltree.Pair{pair}}
		if a.has(group) {
			holder.Pairs = append(holder.Pairs, a.given[group].Value.Pairs...)
		}
		pair = yamltree.Pair{Key: &yamltree.Node{Text: group}, Value: holder}
	}
	a.given = merged(a.given, map[string]yamltree.Pair{pair.Key.Text: pair})
}

func relocate(node *yamltree.Node, to yamltree.Place) {
	node.Place = to
	for _, item := range node.Items {
		relocate(item, to)
	}
	for _, pair := range node.Pairs {
		relocate(pair.Key, to)
		relocate(pair.Value, to)
	}
}

// entriesNamed returns the entry of one agent, or those whose agents are numbered after a name.
func (s *Scenario) entriesNamed(name string) (entries []*agent, _ error) {
	var choices []string
	var shared error
	for i := range s.agents {
		switch a := &s.agents[i]; {
		case slices.Equal(a.Names, []string{name}):
			return []*agent{a}, nil
		case a.Name == name:
			entries = append(entries, a)
		case slices.Contains(a.Names, name):
			shared = fmt.Errorf("%s shares its entry with others; name %s to set them all, or give it an entry of its own", name, text.Quote(a.Name))
		case len(a.Names) == 1:
			choices = append(choices, a.Names[0])
		default:
			choices = append(choices, a.Name)
		}
	}
	if entries == nil {
		return nil, cmp.Or(shared, fmt.Errorf("unknown agent %s; %s", text.Quote(name), spell.Offer(name, choices)))
	}
	return entries, nil
}
