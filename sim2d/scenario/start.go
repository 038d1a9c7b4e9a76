package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d"
)

// Start builds the scenario's world, with the kinds of a roster. Workers is as in [sim2d.Config].
// It changes nothing in the scenario, so any number of runs may start from one.
func (s *Scenario) Start(roster sim2d.Roster, workers int) (*Run, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	shelf := files.NewShelf(s.FS)
	library := newLibrary(shelf)
	cast, err := s.cast(roster, library)
	if err != nil {
		return nil, err
	}
	if err := s.checkUnits(cast); err != nil {
		return nil, err
	}
	world := sim2d.New(s.Level, sim2d.Config{Seed: s.Seed, Rate: float64(s.Rate), Workers: workers, Bodies: len(cast)})
	placer := newPlacer(world)
	if err := placer.place(cast, s.duel && !s.Things); err != nil {
		return nil, err
	}
	places := make(map[string]int, len(cast))
	for i := range cast {
		member := &cast[i]
		member.id, places[member.Name] = len(world.Agents()), i
		if err := member.kind.Add(world, s.spec(member)); err != nil {
			return nil, member.refused(err)
		}
		if _, steered := world.Brain(member.id).(steerable); member.kind.Brain != nil && !steered {
			member.behavior = member.entry.Kind
			if member.entry.File != "" {
				network, _ := library.network(member.entry) // it has been compiled
				member.behavior = network.Name()
			}
		}
	}
	for _, clan := range clansOf(roster) {
		if clan.Furnish != nil {
			clan.Furnish(world)
		}
	}
	run := &Run{
		World: world, Ticks: max(1, int(math.Round(s.Duration*float64(s.Rate)))), Notes: append(placer.notes, s.thingNotes(cast)...),
		scenario: s, cast: cast, places: places, programs: shelf.Kept, tuning: tuning{library: library, files: shelf.Kept},
	}
	if err := s.timetable.apply(run); err != nil {
		return nil, err
	}
	return run, nil
}

// member is one agent to add, and the entry that asked for it.
type member struct {
	sim2d.Spec
	entry    *agent
	kind     sim2d.Kind
	fixed    bool // the level itself puts it where it is, so the place is not checked
	replaced bool // its kind is not the one that was written

	id       int    // of its body
	behavior string // the name by which a swapped file can stand in for its brain, if one can
}

// refused places a kind's error in the scenario.
func (m member) refused(err error) error {
	if refusal, ok := errors.AsType[*sim2d.SpecError](err); ok {
		return m.entry.Errorf(refusal.Key, "%s", refusal.Problem)
	}
	if wrong, ok := errors.AsType[*settings.Error](err); ok {
		if (wrong.Name == "route" || wrong.Name == "loop") && m.entry.has(wrong.Name) {
			return m.entry.Errorf(wrong.Name, "%s", wrong.Problem)
		}
		return m.entry.Errorf(wrong.Key(), "%w", wrong)
	}
	return m.entry.Errorf("kind", "%s: %v", cmp.Or(m.Name, m.entry.Name), err)
}

// casting turns entries into members.
type casting struct {
	*Scenario
	roster  sim2d.Roster
	library *library
	clans   []*sim2d.Clan
	shared  map[*sim2d.Clan]map[string]any // the params that the keys give
	swaps   map[string]agent               // by the kind that each replaces
	teams   map[string]int
	members []member
}

// cast lists the agents, not yet placed. The agents of an entry with no team are a team of their own, or with their clan.
func (s *Scenario) cast(roster sim2d.Roster, library *library) ([]member, error) {
	c := casting{Scenario: s, roster: roster, library: library, teams: map[string]int{}}
	if err := cmp.Or(c.findClans(), c.findSwaps()); err != nil {
		return nil, err
	}
	clans := map[*sim2d.Clan]int{}
	for i, entry := range s.entries() {
		if _, named := c.teams[entry.Team]; !named || entry.Team == "" {
			c.teams[entry.Team] = i + 1
		}
		m, err := c.member(entry, c.teams[entry.Team])
		if err != nil {
			return nil, err
		}
		if clan := m.kind.Clan; clan != nil && entry.Team == "" {
			clans[clan] = cmp.Or(clans[clan], m.Team)
			m.Team = clans[clan]
		}
		for _, m.Name = range entry.Names {
			c.members = append(c.members, m)
		}
	}
	if s.Things {
		err := c.castThings()
		return c.members, err
	}
	return c.members, cmp.Or(c.checkReplaced(), c.checkClansPlay())
}

// member returns an agent of an entry, with no name yet.
func (c *casting) member(entry agent, team int) (m member, err error) {
	if entry.Kind, err = c.kindFor(&entry); err != nil {
		return m, err
	}
	replaced := c.swap(&entry)
	m = member{Spec: entry.spec(team), entry: &entry, replaced: replaced}
	if m.kind, err = c.findKind(&entry); err != nil {
		return m, err
	}
	if shared := c.shared[m.kind.Clan]; shared != nil {
		m.Params = merged(shared, entry.Params)
	}
	if err := c.readTyped(&m, nil); err != nil {
		return m, err
	}
	if m.kind.Measure != nil {
		if m.Spec, err = m.kind.Measure(m.Spec, c.Level); err != nil {
			return m, m.refused(err)
		}
	}
	m.Spec = m.WithDefaults(c.Level)
	return m, nil
}

// kindFor returns an entry's kind, which for a role is the first in the roster that plays it.
func (c *casting) kindFor(entry *agent) (string, error) {
	role, isRole := strings.CutPrefix(entry.Kind, "role/")
	if !isRole || entry.File != "" {
		return entry.Kind, nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.roster)) {
		if role != "" && c.roster[name].Role == role {
			return name, nil
		}
	}
	return "", entry.Errorf("kind", "no kind in the roster has the role %s; name a kind, or set one's Role", text.Quote(role))
}

func (c *casting) findKind(entry *agent) (sim2d.Kind, error) {
	if entry.File != "" {
		return c.library.kind(entry)
	}
	kind, ok := c.roster[entry.Kind]
	if !ok {
		return kind, entry.Errorf("kind", "%s", c.unknown(entry.Kind))
	}
	return kind, nil
}

// unknown words the refusal of a kind. It also knows a slip in a name that leaves out its clan's prefix.
func (c *casting) unknown(kind string) string {
	kinds := slices.Sorted(maps.Keys(c.roster))
	remedy := spell.Remedy(kind, kinds)
	for _, known := range kinds {
		if spell.Nearest(kind, kinds) == "" && spell.Nearest(kind, []string{path.Base(known)}) != "" {
			remedy = fmt.Sprintf("did you mean %q?", known)
		}
	}
	return fmt.Sprintf("unknown kind %s; %s", text.Quote(kind), remedy)
}

func (a *agent) spec(team int) sim2d.Spec {
	spec := sim2d.Spec{
		Kind: a.Kind, Team: team,
		Radius: a.Radius, Height: a.Height, TurnRate: a.TurnRate, Health: a.Health, Sight: a.Sight, FieldOfView: a.FieldOfView,
		Memory: a.Memory, Notice: a.Notice, Gun: a.Gun, Rays: a.Rays, RangeNoise: a.RangeNoise, Differential: a.Differential, Unarmed: a.Armed != nil && !*a.Armed,
		RayArc: a.RayArc, RayRange: a.RayRange, Acceleration: a.Acceleration, TurnAcceleration: a.TurnAcceleration, Mapless: a.Mapless,
		Route: a.Route, Loop: a.Loop, Params: a.Params, Inputs: a.Inputs,
	}
	if a.Speed != nil {
		spec.Speed, spec.Immobile = *a.Speed, *a.Speed == 0
	}
	if a.Facing != nil {
		spec.Facing = *a.Facing
	}
	return spec
}
