package main

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/inspect"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level/tiled"
)

const (
	dt    = 1.0 / 60 // seconds in a frame
	metre = 24.0     // pixels, which are the unit of every length here
)

type vec = mgl64.Vec2

// world is the whole game, apart from its window.
type world struct {
	level     *layout.Level
	walls     *perception.Index
	door      perception.WallID
	mover     perception.Mover
	inspector *inspect.Inspector // may be nil

	time    float64 // seconds
	dice    *rand.Rand
	player  *actor
	actors  []*actor // the player too
	pickups []perception.Body
	flashes []flash

	hasKey, hasGem, won bool
}

func loadWorld() (*world, error) {
	level, err := tiled.Load(assets, "keep.tmx", tiled.Options{Metre: metre})
	if err != nil {
		return nil, err
	}
	walls := perception.NewIndex(level.Walls)
	w := &world{level: level, walls: walls, door: walls.Add(perception.Wall{}), mover: perception.Mover{Walls: walls}}
	w.restart()
	return w, nil
}

// restart puts everything where the level has it.
func (w *world) restart() {
	*w = world{level: w.level, walls: w.walls, door: w.door, mover: w.mover, inspector: w.inspector, dice: rand.New(rand.NewPCG(1, 1))}
	w.setDoor(perception.Opening{})
	for id, entity := range w.level.Entities {
		if entity.Class == "Pickup" {
			w.pickups = append(w.pickups, perception.Body{ID: id, Item: entity.Name, Position: entity.At, Radius: 8})
		} else if kind, ok := kinds[entity.Class]; ok {
			w.spawn(id, entity, kind)
		}
	}
}

// step plays one frame. All think before any acts, so that all see the same moment.
func (w *world) step() {
	w.time += dt
	bodies := w.bodies()
	for _, a := range w.actors {
		if a.brain != nil && !a.Dead {
			w.think(a, bodies)
		}
		a.Hurt = false
	}
	for _, a := range w.actors {
		if !a.Dead {
			w.act(a)
		}
	}
	w.pickups = slices.DeleteFunc(w.pickups, w.take)
	w.flashes = slices.DeleteFunc(w.flashes, func(f flash) bool { return w.time > f.time+flashTime })
	w.won = w.hasGem && w.level.Entities.Named("exit").Contains(w.player.Position)
	w.inspector.Frame(w.bodies())
}

// bodies lists all that can be seen or bumped into.
func (w *world) bodies() []perception.Body {
	bodies := make([]perception.Body, 0, len(w.actors)+len(w.pickups))
	for _, a := range w.actors {
		bodies = append(bodies, a.Body)
	}
	return append(bodies, w.pickups...)
}

// take gives the player a pickup, if it is within reach and of use.
func (w *world) take(pickup perception.Body) bool {
	if w.player.Dead || pickup.Position.Sub(w.player.Position).Len() > pickup.Radius+w.player.Radius {
		return false
	}
	switch pickup.Item {
	case "medkit":
		if w.player.Health == 1 {
			return false
		}
		w.player.Health = min(w.player.Health+0.5, 1)
	case "key":
		w.hasKey = true
		w.setDoor(perception.Above(0))
	case "gem":
		w.hasGem = true
	}
	return true
}

// setDoor edits a wall. Sight, paths and cover follow at once.
func (w *world) setDoor(opening perception.Opening) {
	ends := w.level.Entities.Named("door").Points
	w.walls.Set(w.door, perception.Wall{A: ends[0], B: ends[1], Opening: opening})
}

func (w *world) over() bool { return w.won || w.player.Dead }

func (w *world) goal() string {
	switch {
	case w.won:
		return "You got away with the gem!"
	case w.player.Dead:
		return "You are dead."
	case w.hasGem:
		return "Run for the exit."
	case w.hasKey:
		return "The vault is open. Win the gem from the warden."
	}
	return "Steal the key from the crypt."
}

// nameOf names a body for the inspector.
func (w *world) nameOf(body *perception.Body) string {
	if body.Item != "" {
		return body.Item
	}
	return w.level.Entities[body.ID].Name
}
