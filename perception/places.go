package perception

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
)

// Place is a candidate of a Query.
type Place struct {
	At    mgl64.Vec2
	Index int // in its list. That of a generated place is not negative, and means nothing
}

// Places says where a Query looks. The zero Places is an empty list.
type Places struct {
	area
	count int
	list  []mgl64.Vec2
	at    func(i int) mgl64.Vec2
}

// area is what a generator is given.
type area struct {
	generator generator
	point     geom.Vec // the centre of spots, or the eye that casts shadows
	reach     float64
}

type generator uint8

const (
	noGenerator generator = iota
	spotsGenerator
	shadowsGenerator
)

// Spots are the places within reach of a centre, as the crow flies, where the agent fits and to which it can walk.
func Spots(centre mgl64.Vec2, reach float64) Places {
	return Places{area: area{spotsGenerator, geom.From(centre), reach}}
}

// Shadows are the places within reach of the agent, where it fits and to which it can walk, that lie just behind the
// occlusion points of an eye like its own. Some hide only a part of the body, or only one that crouches.
func Shadows(from mgl64.Vec2, reach float64) Places {
	return Places{area: area{shadowsGenerator, geom.From(from), reach}}
}

// Points are the places of a list, whether the agent can get to them or not. Those that are not finite are passed over.
func Points(list []mgl64.Vec2) Places { return Places{count: len(list), list: list} }

// Listed is Points for a list of anything that has a place, such as a slice of structs.
func Listed(count int, at func(i int) mgl64.Vec2) Places {
	if at == nil {
		return Places{}
	}
	return Places{count: max(count, 0), at: at}
}

func (l *Places) listed() bool { return l.generator == noGenerator }

func (l *Places) element(i int) geom.Vec {
	if l.at != nil {
		return geom.From(l.at(i))
	}
	return geom.From(l.list[i])
}

// Spots lists the places of the function Spots, more closely set than a Picker needs them. It needs NeedWays.
// The list is to be read only, and lasts until the next Sense.
func (p *Percept) Spots(centre mgl64.Vec2, reach float64) []mgl64.Vec2 {
	return p.list(Spots(centre, reach).area)
}

// Shadows lists the places of the function Shadows. It needs NeedWays. The list is to be read only, and lasts until
// the next Sense.
func (p *Percept) Shadows(from mgl64.Vec2, reach float64) []mgl64.Vec2 {
	return p.list(Shadows(from, reach).area)
}

// maxLists is how many lists a percept keeps for one tick.
const maxLists = 16

// madeList is a list that has been asked for. A percept that is made by hand may change with no Sense, so it holds
// all that it was made from.
type madeList struct {
	area
	at     geom.Vec
	radius float64
	points []mgl64.Vec2
}

func (p *Percept) list(a area) []mgl64.Vec2 {
	body := p.body()
	if !a.sound(body.At) {
		return nil
	}
	list, made := p.ownTactics().listFor(madeList{area: a, at: body.At, radius: body.Radius}, p.Tick)
	if !made {
		s := borrowScout(p, a)
		defer s.release()
		for _, at := range s.generate(listPitch, 0) {
			if s.suits(at) && s.reaches(at) {
				list.points = append(list.points, at.Vec2())
			}
		}
	}
	return slices.Clip(list.points)
}

// listFor returns a list that is made already, or else an empty one to fill.
func (t *tactics) listFor(wanted madeList, tick uint64) (list *madeList, made bool) {
	if t.listedOn != tick {
		t.lists, t.listedOn = t.lists[:0], tick
	}
	for i := range t.lists {
		if l := &t.lists[i]; l.area == wanted.area && l.at == wanted.at && l.radius == wanted.radius {
			return l, true
		}
	}
	last := min(len(t.lists), maxLists-1)
	if len(t.lists) < maxLists { // or else the last is dropped, and its memory left to whoever still reads it
		t.lists = slices.Grow(t.lists, 1)[:last+1]
		wanted.points = t.lists[last].points[:0]
	}
	t.lists[last] = wanted
	return &t.lists[last], false
}

// sound reports whether there can be any places for an agent at a point.
func (a area) sound(agent geom.Vec) bool { return a.reach >= 0 && plannable(agent, a.point) }

// recognise returns the element of a list that is nearest to where one was, if it is within a drift of that. In a
// long list it looks only round its old index, and not at all if what is there will do.
func (l *Places) recognise(was mark, drift float64) (at geom.Vec, index int, found bool) {
	const farthest = 8 * window // from the old index
	old, nearest := int(min(was.Index, int64(l.count))), drift*drift
	try := func(i int) {
		element := l.element(i)
		if far2 := element.Sub(was.At).Len2(); far2 < nearest {
			at, index, found, nearest = element, i, true, far2
		}
	}
	if old < l.count {
		try(old)
	}
	if found && l.count > window {
		return at, index, true
	}
	for i := max(old-farthest, 0); i < l.count && i-old < farthest && nearest > 0; i++ {
		try(i)
	}
	return at, index, found
}
