package scenario

// A level's things are the agents that it holds itself.

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d"
)

const (
	playerName   = "player"
	monstersTeam = "monsters"

	addThings = `on a level that holds some, add --things or "things: true"`
)

// entries returns the agents as written, and the player that a level's things come with.
func (s *Scenario) entries() []agent {
	listed := slices.ContainsFunc(s.agents, func(a agent) bool { return slices.Contains(a.Names, playerName) })
	switch {
	case s.Things && s.duel:
		return []agent{undyingPlayer()}
	case s.Things && !listed:
		return append([]agent{undyingPlayer()}, s.agents...)
	}
	return s.agents
}

// thingNotes warns of what a level's things have left without effect.
func (s *Scenario) thingNotes(cast []member) (notes []string) {
	if len(s.Replace) > 0 && !slices.ContainsFunc(cast, wasReplaced) {
		notes = append(notes, "nothing was replaced: the level has no such monster at this skill")
	}
	if slices.ContainsFunc(cast, func(m member) bool { return m.fixed && m.Name == playerName && !s.Level.Walkable(m.At) }) {
		notes = append(notes, `the player's start is outside the level, or in a sector that is shut or unclosed; list an agent named "player", with "at: [x, y]"`)
	}
	return notes
}

// findThings asks the clans for the level's things. The first that knows its format answers.
func (c *casting) findThings() ([]sim2d.Spec, *sim2d.Spec, error) {
	var refusal error
	for _, clan := range c.clans {
		if clan.Things == nil {
			continue
		}
		things, start, err := clan.Things(c.Level, c.Keys)
		if err == nil {
			return things, start, nil
		}
		refusal = cmp.Or(refusal, err)
	}
	return nil, nil, c.clanRefused(cmp.Or(refusal, fmt.Errorf(`no kind in the roster stands for the things of %s; list agents under "agents"`, c.Level.Name)), "things")
}

// castThings casts those that the roster has a kind for, on the team "monsters".
func (c *casting) castThings() error {
	things, start, err := c.findThings()
	if err != nil {
		return err
	}
	taken, numbered := map[string]bool{}, map[string]int{}
	for _, m := range c.members {
		taken[m.Name] = true
	}
	team := len(c.members) + 1
	for name, number := range c.teams {
		if strings.EqualFold(name, monstersTeam) { // there is one spelling
			team = number
		}
	}
	for _, thing := range things {
		if _, known := c.roster[thing.Kind]; !known {
			continue
		}
		m, err := c.member(agent{Kind: thing.Kind, Params: thing.Params, place: c.place("things")}, team)
		if err != nil {
			return err
		}
		for stem := strings.TrimSuffix(path.Base(m.Kind), path.Ext(m.Kind)); m.Name == "" || taken[m.Name]; {
			numbered[stem]++
			m.Name = stem + strconv.Itoa(numbered[stem])
		}
		taken[m.Name] = true
		m.standOn(thing)
		c.members = append(c.members, m)
	}
	return c.startPlayer(start)
}

// startPlayer puts the player on the level's start, unless its entry gives a place.
func (c *casting) startPlayer(start *sim2d.Spec) error {
	player := &c.members[slices.IndexFunc(c.members, func(m member) bool { return m.Name == playerName })]
	switch {
	case player.entry.has("at"):
	case start == nil:
		return c.place("things").Errorf(`%s has no start for the player; list an agent named %s, with "at: [x, y]"`, c.Level.Name, text.Quote(playerName))
	default:
		player.standOn(*start)
	}
	return nil
}

func (m *member) standOn(thing sim2d.Spec) {
	m.At, m.fixed = thing.At, true
	if m.entry.Facing == nil {
		m.Facing = thing.Facing
	}
}
