// Package palette holds the colours that the picture and the page share.
package palette

import (
	"image/color"

	"github.com/skulk-go/skulk/inspect/frame"
)

// RGB returns the opaque colour 0xrrggbb.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// The colours of everything but behaviors.
var (
	Paper     = RGB(0xffffff)
	Ink       = RGB(0x1d232b)
	FaintInk  = RGB(0x5b6570)
	Rule      = RGB(0xd5d9de)
	LitFloor  = RGB(0xfffaea)
	HalfShade = RGB(0xe3ead9)
	Shade     = RGB(0xd3dae3)
	Wall      = RGB(0x4a535e)
	Low       = RGB(0xc9a874)
	LowEdge   = RGB(0x8a6428)
	Water     = RGB(0xb5dcf0)
	StepEdge  = RGB(0xa8905f)
	EnemyFire = RGB(0xb3261e)
	OwnFire   = RGB(0x44526b)
	Occlusion = RGB(0xf0e442)
	Cover     = RGB(0x0072b2)
)

// The behaviors' colours are mostly Okabe and Ito's and Paul Tol's, which colour-blind readers can tell apart.
var (
	stock = map[string]color.NRGBA{
		"run_for_cover":   RGB(0xd55e00),
		"hide":            Cover,
		"jump_out":        RGB(0xe69f00),
		"go_to_last_seen": RGB(0x009e73),
		"change_place":    RGB(0x7a52b3),
		"slip_away":       RGB(0x882255),
		"go_round":        RGB(0x882255),
		"stand_by":        RGB(0x8b939c),
		"find_cover":      RGB(0xcc79a7),
		"investigate":     RGB(0x56b4e9),
		"shoot":           OwnFire,
		"give_way":        FaintInk,
		"lurk":            RGB(0x8b939c),
		"watch":           RGB(0x8b939c),
		"idle":            RGB(0x8b939c),
		"rounds":          RGB(0x8b939c),
		"search":          RGB(0x002299),
		"fight":           RGB(0xcc0033),
		"chase":           RGB(0x4f5bd5),
		"attack":          RGB(0xee3377),
		"approach":        RGB(0xee7733),
		"flee":            RGB(0x33bbee),
		"flinch":          RGB(0xe69f00),
		"revive":          RGB(0x009e73),
		"":                RGB(0xb4bac1),
	}
	spare = []color.NRGBA{RGB(0x663300), RGB(0xbb33bb), RGB(0x999933), RGB(0x44aa99), RGB(0xee6677), RGB(0x332288), RGB(0x117733), RGB(0x997700)}
)

// Behaviors gives each behavior that has no colour of its own the next spare one.
type Behaviors map[string]color.NRGBA

// For deals out colours in the order of a world's agents, so that all drawings of one run agree. The world may be nil.
func For(w *frame.Frame) Behaviors {
	b := Behaviors{}
	if w != nil {
		for _, agent := range w.Agents {
			for _, level := range agent.Explanation.Levels {
				b.Of(level.Name)
			}
		}
	}
	return b
}

// Of returns a behavior's colour.
func (b Behaviors) Of(behavior string) color.NRGBA {
	if c, ok := stock[behavior]; ok {
		return c
	}
	if _, chosen := b[behavior]; !chosen {
		b[behavior] = spare[len(b)%len(spare)]
	}
	return b[behavior]
}
