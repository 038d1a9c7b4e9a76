package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/inspect"
)

// window is the ebiten.Game.
type window struct {
	world   *world
	scenery *ebiten.Image
	debug   bool
}

func playInWindow(w *world) error {
	win := &window{world: w}
	ebiten.SetWindowTitle("The Keep")
	ebiten.SetWindowSize(win.Layout(0, 0))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetCursorShape(ebiten.CursorShapeCrosshair)
	return ebiten.RunGame(win)
}

// Layout makes a pixel of the level a pixel of the screen, so that nothing needs a camera.
func (win *window) Layout(_, _ int) (width, height int) {
	size := win.world.level.Max
	return int(size.X()), int(size.Y()) + panelHeight
}

func (win *window) Update() error {
	w := win.world
	if inpututil.IsKeyJustPressed(ebiten.KeyTab) {
		win.debug = !win.debug
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyR) {
		w.restart()
	}
	if !w.inspector.Paused() && !w.over() {
		w.player.move = readControls(w.player.Position)
		w.step()
	}
	return nil
}

func (win *window) Draw(screen *ebiten.Image) {
	if win.scenery == nil {
		win.scenery = ebiten.NewImage(win.Layout(0, 0))
		drawScenery(canvas{win.scenery}, win.world.level)
	}
	screen.DrawImage(win.scenery, nil)
	drawWorld(canvas{screen}, win.world)
	if win.debug {
		// The game draws the views itself, and the rays of eight agents would hide the rest.
		win.world.inspector.Draw(canvas{screen}, inspect.All&^(inspect.View|inspect.Rays))
	}
	drawPanel(canvas{screen}, win.world)
}

var steps = map[ebiten.Key]vec{ebiten.KeyW: {0, -1}, ebiten.KeyA: {-1, 0}, ebiten.KeyS: {0, 1}, ebiten.KeyD: {1, 0}}

// readControls makes a proposal of the keys and the mouse, as a brain would.
func readControls(at vec) behaviors.Proposal {
	x, y := ebiten.CursorPosition()
	move := behaviors.Proposal{Activation: 1, Face: vec{float64(x), float64(y)}.Sub(at)}
	for key, step := range steps {
		if ebiten.IsKeyPressed(key) {
			move.Vector = move.Vector.Add(step)
		}
	}
	if move.Vector.Len() > 0 {
		move.Vector = move.Vector.Normalize()
	}
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		move.Action |= behaviors.Crouch
	}
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		move.Action |= behaviors.Shoot
	}
	return move
}
