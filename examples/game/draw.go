package main

import (
	"image/color"
	"math"

	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception"
)

const panelHeight = 48 // pixels

var (
	black  = color.NRGBA{10, 12, 18, 255}
	white  = color.NRGBA{235, 240, 245, 255}
	stone  = color.NRGBA{78, 88, 110, 255}
	wood   = color.NRGBA{134, 98, 60, 255}
	red    = color.NRGBA{255, 80, 80, 255}
	orange = color.NRGBA{250, 140, 70, 255}
	yellow = color.NRGBA{245, 210, 90, 255}
	green  = color.NRGBA{120, 220, 120, 255}
	cyan   = color.NRGBA{90, 210, 250, 255}
	purple = color.NRGBA{195, 120, 245, 255}
)

func fade(colour color.NRGBA, opacity float64) color.NRGBA {
	colour.A = uint8(float64(colour.A) * max(0, min(opacity, 1)))
	return colour
}

// drawScenery draws what never changes, from the rectangles of the level.
func drawScenery(c canvas, level *layout.Level) {
	c.image.Fill(black)
	for _, room := range level.Entities.OfClass("Room") {
		colour, _ := room.Properties["colour"].(color.NRGBA)
		c.box(room.At, room.Size, colour)
		c.write(room.At.Add(vec{0, room.Size.Y()/2 - 2*metre}), room.Name, 2, fade(white, 0.25))
	}
	for y := metre / 2; y < level.Max.Y(); y += metre {
		for x := metre / 2; x < level.Max.X(); x += metre {
			c.box(vec{x, y}, vec{metre - 2, metre - 2}, fade(white, 0.02+0.01*math.Sin(x*y))) // uneven flagstones
		}
	}
	for _, e := range level.Entities {
		if e.Solid {
			c.box(e.At.Add(vec{4, 5}), e.Size, fade(black, 0.5))
		}
	}
	for _, crate := range level.Entities.OfClass("Crate") {
		c.box(crate.At, crate.Size, wood)
		c.box(crate.At, crate.Size.Sub(vec{8, 8}), fade(black, 0.25))
	}
	for _, wall := range level.Entities.OfClass("Wall") {
		c.box(wall.At, wall.Size, stone)
	}
	exit := level.Entities.Named("exit")
	c.box(exit.At, exit.Size, fade(green, 0.2))
	c.write(exit.At, "EXIT", 1, green)
}

func drawWorld(c canvas, w *world) {
	for _, a := range w.actors {
		if a.Dead {
			c.disc(a.Position, a.Radius, fade(a.colour, 0.25))
			c.write(a.Position, "x", 2, black)
		} else if a != w.player {
			drawView(c, w, a)
		}
	}
	if door := w.walls.Wall(w.door); !w.hasKey {
		c.stroke(door.A, door.B, 8, yellow)
	}
	for _, pickup := range w.pickups {
		drawPickup(c, pickup.Item, pickup.Position.Add(vec{0, 2 * math.Sin(3*w.time)}))
	}
	for _, f := range w.flashes {
		if age := (w.time - f.time) / flashTime; f.radius > 0 {
			c.Circle(f.from, f.radius*math.Sqrt(age), fade(f.colour, 1.2-age))
		} else {
			c.stroke(f.from, f.to, 2, fade(f.colour, 1-age))
			c.disc(f.to, 4, fade(white, 1-age))
		}
	}
	for _, a := range w.actors {
		if !a.Dead {
			drawActor(c, a)
		}
	}
}

// drawView shows where an enemy could see the player. Crates cast shadows in it while the player crouches.
func drawView(c canvas, w *world, a *actor) {
	const rays = 90
	line := a.Sightline(&w.player.Body)
	outline := []vec{a.Position}
	for i := range rays + 1 {
		ray := direction(angle(a.Facing) + fieldOfView*(float64(i)/rays-0.5)).Mul(sight)
		fraction, _ := w.walls.Cast(a.Position, a.Position.Add(ray), perception.Looking(min(line.Eye, line.High)))
		outline = append(outline, a.Position.Add(ray.Mul(fraction)))
	}
	if a.enemy.Known {
		c.Polygon(outline, fade(red, 0.11))
	} else {
		c.Polygon(outline, fade(yellow, 0.09))
	}
}

func drawActor(c canvas, a *actor) {
	radius, colour := a.Radius, a.colour
	if a.Crouching {
		radius *= 0.7
		c.Circle(a.Position, a.Radius, fade(colour, 0.6))
	}
	if a.Hurt {
		colour = white
	}
	if a.move.Action.Has(warn) {
		c.disc(a.Position, slamRange, fade(red, 0.25))
	}
	c.stroke(a.Position, a.Position.Add(a.Facing.Mul(radius+8)), 4, white)
	c.disc(a.Position, radius+2, black)
	c.disc(a.Position, radius, colour)
	c.disc(a.Position.Add(a.Facing.Mul(radius/4)), radius/2, fade(black, 0.45))

	above := a.Position.Sub(vec{0, a.Radius + 7})
	if a.Health < 1 {
		drawBar(c, above, vec{3 * a.Radius, 3}, a.Health, red)
	}
	if a.enemy.Known {
		c.write(above.Sub(vec{0, 14}), "!", 2, red)
	} else if a.enemy.Awareness > 0 {
		drawBar(c, above.Sub(vec{0, 6}), vec{30, 4}, a.enemy.Awareness, yellow)
		c.write(above.Sub(vec{0, 22}), "?", 2, yellow)
	}
}

func drawPickup(c canvas, item string, at vec) {
	switch item {
	case "medkit":
		c.box(at, vec{16, 16}, white)
		c.box(at, vec{10, 4}, green)
		c.box(at, vec{4, 10}, green)
	case "key":
		c.disc(at.Sub(vec{7, 0}), 6, yellow)
		c.box(at.Add(vec{3, 0}), vec{18, 4}, yellow)
		c.box(at.Add(vec{8, 4}), vec{4, 6}, yellow)
	case "gem":
		c.Polygon([]vec{at.Add(vec{0, -12}), at.Add(vec{9, 0}), at.Add(vec{0, 12}), at.Add(vec{-9, 0})}, cyan)
	}
}

func drawBar(c canvas, centre, size vec, share float64, colour color.NRGBA) {
	c.box(centre, size.Add(vec{2, 2}), fade(black, 0.8))
	c.box(centre.Sub(vec{size.X() * (1 - share) / 2, 0}), vec{size.X() * share, size.Y()}, colour)
}

func drawPanel(c canvas, w *world) {
	middle, line := w.level.Max.Mul(0.5), w.level.Max.Y()+panelHeight/2
	drawBar(c, vec{124, line}, vec{200, 14}, w.player.Health, cyan)
	c.write(vec{middle.X() - 60, line}, w.goal(), 2, white)
	c.write(vec{2*middle.X() - 170, line - 8}, "WASD move   Shift crouch   Mouse aim and shoot", 1, white)
	c.write(vec{2*middle.X() - 170, line + 8}, "Tab debug drawing   R restart", 1, fade(white, 0.6))
	c.write(vec{middle.X(), metre / 2}, "Crouch to move in silence and to hide behind crates. A first shot at an unaware enemy does four times the damage.", 1, white)
	if w.over() {
		c.box(middle, vec{2 * middle.X(), 140}, fade(black, 0.85))
		c.write(middle.Sub(vec{0, 20}), w.goal(), 4, white)
		c.write(middle.Add(vec{0, 36}), "Press R to play again.", 2, yellow)
	}
}
