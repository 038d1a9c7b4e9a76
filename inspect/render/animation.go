package render

import (
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/fogleman/gg"

	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/internal/lettering"
	"github.com/skulk-go/skulk/internal/palette"
	"github.com/skulk-go/skulk/perception/geom"
)

const (
	stillDelay  = 6       // hundredths of a second
	maxStills   = 640     // past it, every other one is dropped, and the animation plays twice as fast
	maxFigures  = 1 << 20 // in all stills together; likewise
	trailStills = 30
	shotStills  = 3
	barHeight   = 30 // pixels, of the caption above the map and of the timeline below it
)

// Animation keeps what an animated picture needs of a run, as well as what its Film does. The zero Animation is ready to use.
type Animation struct {
	Film
	stills []still
	shots  []frame.Shot // since the last still
	skips  int          // it plays 1<<skips times as fast as the run
}

type still struct {
	time          float64
	figures       []figure // by ID
	shots, flying []frame.Shot
}

type figure struct {
	at, facing, cover geom.Vec
	way               []geom.Vec
	leader            string
	health            float64 // 0 to 1
	dead, covered     bool
}

// Observe notes a world's last tick. It is a scenario.Observer.
func (a *Animation) Observe(w *frame.Frame) error {
	a.shots = append(a.shots, w.Shots[:min(len(w.Shots), maxShots-len(a.shots))]...)
	for len(a.stills) == 0 || w.Time()-a.stills[0].time > float64(len(a.stills)*stillDelay<<a.skips)/100-w.Dt()/2 {
		a.addStill(w) // more than once if ticks are long
		a.thinStills()
	}
	return a.Film.Observe(w)
}

func (a *Animation) thinStills() {
	if n := len(a.stills); n%2 == 1 && n > 1 && (n > maxStills || n*len(a.stills[n-1].figures) > maxFigures) {
		a.skips++
		a.stills = halved(a.stills, func(first *still, second still) {
			first.shots = append(first.shots, second.shots[:min(len(second.shots), maxShots-len(first.shots))]...)
		})
	}
}

func (a *Animation) addStill(w *frame.Frame) {
	s := still{time: w.Time(), shots: a.shots, flying: w.AppendProjectiles(nil)}
	for id, body := range w.Bodies {
		f := figure{at: geom.From(body.Position), facing: geom.From(body.Facing), leader: w.Agents[id].Explanation.Leader, health: body.Health, dead: body.Dead}
		if p := w.Percept(id); p != nil && !body.Dead {
			f.cover, f.covered = geom.From(p.Cover.Point), p.Cover.Found
		}
		if slices.Contains(a.featured, id) {
			f.way = wayOf(w, id)
		}
		s.figures = append(s.figures, f)
	}
	a.stills, a.shots = append(a.stills, s), nil
}

// EncodeGIF writes the map of the Film in motion, under a title. It loops.
func (a *Animation) EncodeGIF(out io.Writer, title string) error {
	if len(a.cast) == 0 {
		return writeGIF(out, 1, func(int) *image.RGBA { return a.Image(title).(*image.RGBA) })
	}
	p := &picture{Film: &a.Film, faces: newFaces(), palette: palette.For(a.world), drawn: map[string]bool{}}
	p.chooseLead()
	p.callRoll()
	p.refuge = nil // its shadows are those of one moment
	p.Context, p.camera = gg.NewContext(2*margin+mapWidth, titleHeight+mapHeight+barHeight), p.frame()
	p.drawGround()
	p.drawWalls()
	p.drawPanels()
	p.drawScaleBar()
	canvas := p.Context.Image().(*image.RGBA)
	backdrop := slices.Clone(canvas.Pix)
	shown := canvas.SubImage(image.Rect(margin, titleHeight-barHeight, margin+mapWidth, titleHeight+mapHeight+barHeight)).(*image.RGBA)
	return writeGIF(out, len(a.stills), func(i int) *image.RGBA {
		copy(canvas.Pix, backdrop)
		p.drawStill(a.stills[:i+1])
		a.drawBars(p, title, i)
		return shown
	})
}

// drawStill draws the last of some stills, with the trails and shots of those before it.
func (p *picture) drawStill(stills []still) {
	now, bodies := &stills[len(stills)-1], p.world.Bodies
	for id, f := range now.figures {
		if len(p.cast) > maxLabelled && id != p.lead {
			continue
		}
		p.drawTrail(stills[max(0, len(stills)-trailStills):], id)
		p.drawWay(f.way, 1)
		if x, y := p.camera.pixel(f.cover); f.covered {
			p.coverMark(x, y, p.bodySize(id)+4)
		}
	}
	for _, s := range stills[max(0, len(stills)-shotStills):] {
		for _, shot := range s.shots {
			colour := ownFire
			if shot.Shooter != p.lead && bodies[shot.Shooter].Hostile(&bodies[p.lead]) {
				colour = enemyFire
			}
			if x1, y1, x2, y2 := p.segment(geom.From(shot.From), geom.From(shot.To)); !shot.Projectile {
				p.shotMark(x1, y1, x2, y2, colour, shot.Victim >= 0)
			}
		}
	}
	for id, f := range now.figures {
		if id != p.lead {
			p.drawFigure(id, f)
		}
	}
	if p.lead < len(now.figures) { // on top
		p.drawFigure(p.lead, now.figures[p.lead])
	}
	for _, shot := range now.flying {
		x, y := p.camera.pixel(geom.From(shot.To))
		p.DrawCircle(x, y, 4)
		p.fillAndStroke(flame, ink, 1)
	}
}

func (p *picture) drawTrail(stills []still, id int) {
	for i := 1; i < len(stills); i++ {
		if id >= len(stills[i-1].figures) {
			continue
		}
		from, to := stills[i-1].figures[id], stills[i].figures[id]
		if stride := from.at.Dist(to.at) / p.world.Level.Metre; stride > 0 && stride < 3+20*(stills[i].time-stills[i-1].time) { // not teleported
			p.DrawLine(p.segment(from.at, to.at))
			p.stroke(p.palette.Of(to.leader), 3.5)
		}
	}
}

func (p *picture) drawFigure(id int, f figure) {
	body, size, side := &p.world.Bodies[id], 1.2*p.bodySize(id), ink
	if id != p.lead && body.Hostile(&p.world.Bodies[p.lead]) {
		side = enemyFire
	}
	x, y := p.camera.pixel(f.at)
	switch {
	case x < 0 || x > pageWidth || y < 0 || y > titleHeight+mapHeight, body.Neutral && f.dead:
		return
	case body.Neutral:
		p.endMark(p.palette.Of(""), x, y, body.Radius*p.camera.zoom)
		return
	case f.dead:
		p.deathMark(side, x, y, size)
		return
	}
	noseX, noseY := p.camera.pixel(f.at.Add(f.facing.Unit().Scale(1.8 * size / p.camera.zoom)))
	p.DrawLine(x, y, noseX, noseY)
	p.stroke(side, min(3.5, size/2))
	p.DrawCircle(x, y, size)
	p.fillAndStroke(p.palette.Of(f.leader), side, min(2.5, size/3))
	if len(p.cast) > maxLabelled && id != p.lead {
		return
	}
	if y -= size + 10; f.health < 1 {
		p.DrawRectangle(x-15, y, 30, 4)
		p.fill(rule)
		p.DrawRectangle(x-15, y, 30*f.health, 4)
		p.fill(ink)
	}
	label := lettering.Fit(p.faces.heading, p.nameOf(id), 120)
	if f.leader != "" {
		label += ": " + lettering.Fit(p.faces.heading, f.leader, 160)
	}
	p.SetFontFace(p.faces.heading)
	width, _ := p.MeasureString(label)
	x = min(max(x, margin+width/2+8), margin+mapWidth-width/2-8)
	if _, coverY := p.camera.pixel(f.cover); f.covered && coverY < y+size || y < titleHeight+26 { // below the body instead
		y += 2*size + 46
	}
	p.DrawRoundedRectangle(x-width/2-6, y-26, width+12, 22, 5)
	p.fillAndStroke(paper, p.palette.Of(f.leader), 1.5)
	p.text(p.faces.heading, ink, label, x, y-15, 0.5)
}

// drawBars draws the caption, and what has led the lead up to a still.
func (a *Animation) drawBars(p *picture, title string, now int) {
	const bottom = titleHeight + mapHeight
	p.DrawRectangle(margin, titleHeight-barHeight, mapWidth, barHeight)
	p.DrawRectangle(margin, bottom, mapWidth, barHeight)
	p.fill(paper)
	clock := fmt.Sprintf("%.1f s", a.stills[now].time)
	if a.skips > 0 {
		clock = fmt.Sprintf("%s, at %d× speed", clock, 1<<a.skips)
	}
	p.text(p.faces.heading, ink, lettering.Fit(p.faces.heading, title, mapWidth-220), margin+8, titleHeight-barHeight/2, 0)
	p.text(p.faces.body, faintInk, clock, margin+mapWidth-8, titleHeight-barHeight/2, 1)

	leader := func(i int) string {
		if figures := a.stills[i].figures; p.lead < len(figures) {
			return figures[p.lead].leader
		}
		return ""
	}
	for start, end := 0, 1; end <= now+1; end++ {
		if end > now || leader(end) != leader(start) {
			left, right := margin+mapWidth*start/len(a.stills), margin+mapWidth*end/len(a.stills)
			p.DrawRectangle(float64(left), bottom+5, float64(right-left), barHeight-10)
			p.fill(p.palette.Of(leader(start)))
			if name := leader(start); lettering.Fit(p.faces.small, name, max(0, right-left-10)) == name && right-left > 20 {
				p.text(p.faces.small, paper, name, float64(left+5), bottom+barHeight/2, 0)
			}
			start = end
		}
	}
}
