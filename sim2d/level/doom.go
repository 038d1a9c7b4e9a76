package level

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/source"
	wadfile "github.com/skulk-go/skulk/sim2d/level/wad"
)

// In Doom's map units.
const (
	doomMetre        = 32
	doomStep         = 24
	doomPlayerHeight = 56
)

func readWAD(s source.File, l *Level) error {
	file, err := wadfile.Parse(s.Data)
	if err != nil {
		return fmt.Errorf("%s: %w", s.Name, err)
	}
	maps := file.Maps()
	if l.Doom, err = file.Map(cmp.Or(s.Map, maps[0])); err != nil {
		return fmt.Errorf("%s: %w", s.Name, err)
	}
	l.Name += " " + l.Doom.Name
	if s.Map == "" && len(maps) > 1 {
		l.Name += fmt.Sprintf(" (first of %d maps)", len(maps))
		l.Notes = append(l.Notes, "took the first map; the map option chooses among "+strings.Join(maps, ", "))
	}
	l.Metre, l.Step = doomMetre, doomStep

	p := &plan.Plan{Bounds: plan.Around()}
	for i := range l.Doom.Lines {
		edge := doomEdge(l.Doom, i)
		p.Edges, p.Bounds = append(p.Edges, edge), p.Bounds.Union(plan.Around(edge.A, edge.B))
	}
	l.SetPlan(p)
	for i, thing := range l.Doom.Things {
		l.Entities = append(l.Entities, doomEntity(i, thing))
	}
	return nil
}

func doomEntity(index int, thing wad.Thing) *layout.Entity {
	has := func(flag wad.ThingFlags) bool { return thing.Flags&flag != 0 }
	return &layout.Entity{
		ID: strconv.Itoa(index), Class: strconv.Itoa(thing.Type), At: thing.At, Angle: math.Remainder(float64(thing.Angle), 360) * math.Pi / 180,
		Properties: layout.Properties{
			"easy": has(wad.Easy), "medium": has(wad.Medium), "hard": has(wad.Hard), "ambush": has(wad.Ambush), "multiplayer_only": has(wad.MultiplayerOnly),
		},
	}
}

func doomEdge(m *wad.Map, index int) plan.Edge {
	ground := func(sector int) plan.Ground {
		if sector == wad.NoSector {
			return plan.Flat(plan.Void)
		}
		return plan.Ground{Kind: plan.Land, Floor: m.Sectors[sector].Floor, Ceiling: m.Sectors[sector].Ceiling}
	}
	line := m.Lines[index]
	edge := plan.Edge{
		Segment: geom.Segment{A: geom.From(line.A), B: geom.From(line.B)},
		Traits: plan.Traits{
			Left: ground(line.Back), Right: ground(line.Front),
			Fence:  line.Flags&(wad.Impassable|wad.BlocksMonsters) != 0,
			Source: index + 1,
		},
	}
	if line.Back != wad.NoSector && line.Flags&wad.TwoSided == 0 {
		// Such a line stops sight but leaves steps to the sectors. A curtain never stops walking,
		// so it will do only where the sectors let a player through.
		if wall := edge.Wall(); perception.Walking(doomPlayerHeight, doomStep).Stops(&wall) {
			edge.Barrier = math.Inf(1)
		} else {
			edge.Curtain = true
		}
	}
	return edge
}
