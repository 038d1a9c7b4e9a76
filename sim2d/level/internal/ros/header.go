package ros

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const (
	minResolution, maxResolution = 1e-4, 1e3 // metres a pixel
	maxOrigin                    = 1e7       // metres; room for UTM coordinates
	maxYaw                       = 1e3       // radians
	sniffBytes                   = 16 << 10
)

// The modes.
const trinary, scale, raw = "trinary", "scale", "raw"

var (
	mapKey       = regexp.MustCompile(`(?im)^["']?(image|resolution|origin|negate)["']?[ \t]*:`)
	thresholdKey = regexp.MustCompile(`(?im)^[^#\n]*\b(occupied|free)_thresh["']?[ \t]*:`)
	imageKey     = regexp.MustCompile(`(?im)^["']?image["']?[ \t]*:`)
	scenarioKey  = regexp.MustCompile(`(?im)(^|^[^#\n]*[{,])[ \t]*["']?(level|agents)["']?[ \t]*:`)
)

// Recognize reports whether data has keys of a map's YAML file. A key of a scenario's counts against that,
// unless the file plainly is a map: one floor of a building may well say "level: 2".
func Recognize(data []byte) bool {
	if len(data) > yamltree.MaxBytes {
		return false
	}
	start := strings.TrimSpace(text.Decode(data[:min(len(data), sniffBytes)]))
	if imageKey.MatchString(start) && thresholdKey.MatchString(start) {
		return true
	}
	isJSON := strings.HasPrefix(start, "{") // other editors' JSON has "image" too
	return (!isJSON && mapKey.MatchString(start) || thresholdKey.MatchString(start)) && !scenarioKey.MatchString(text.Decode(data))
}

// header is the YAML file.
type header struct {
	image          *yamltree.Node
	frame          grid.Frame
	negate         bool
	mode           string
	occupied, free float64
}

// headerReader keeps the first error, so that the keys can be read in a row.
type headerReader struct {
	root *yamltree.Node
	err  error
}

func readHeader(name string, data []byte) (header, error) {
	root, err := yamltree.Parse(name, data)
	if err != nil {
		return header{}, err
	}
	r := headerReader{root: root}
	h := header{image: r.require("image", "map.pgm"), mode: trinary}
	if h.image.Text == "" {
		r.want(h.image, "image", "the name of an image file")
	}
	h.frame.Cell = r.number(r.require("resolution", "0.05"), "resolution", minResolution, maxResolution)
	if origin := r.require("origin", "[0, 0, 0]"); len(origin.Items) != 3 {
		r.want(origin, "origin", "[x, y, yaw]")
	} else {
		h.frame.Origin = geom.Vec{
			X: r.number(origin.Items[0], "the origin's x", -maxOrigin, maxOrigin),
			Y: r.number(origin.Items[1], "the origin's y", -maxOrigin, maxOrigin),
		}
		h.frame.Yaw = r.number(origin.Items[2], "the origin's yaw", -maxYaw, maxYaw)
	}
	h.negate = r.flag(r.require("negate", "0"), "negate")
	h.occupied = r.number(r.require("occupied_thresh", "0.65"), "occupied_thresh", 0, 1)
	free := r.require("free_thresh", "0.196")
	h.free = r.number(free, "free_thresh", 0, 1)
	if mode := r.find("mode"); mode != nil {
		if h.mode = strings.ToLower(mode.Text); h.mode != trinary && h.mode != scale && h.mode != raw {
			r.want(mode, "mode", "trinary, scale or raw")
		}
	}
	if h.free > h.occupied && h.mode != raw {
		r.err = cmp.Or(r.err, free.Errorf("free_thresh %v is above occupied_thresh %v, so a pixel could be both; swap the two thresholds", h.free, h.occupied))
	}
	return h, r.err
}

func (r *headerReader) find(key string) *yamltree.Node {
	var found *yamltree.Pair
	for _, pair := range r.root.Pairs {
		if !strings.EqualFold(pair.Key.Text, key) {
			continue
		}
		if found != nil {
			r.err = cmp.Or(r.err, yamltree.Duplicate(pair.Key, found.Key))
		}
		found = &pair
	}
	if found == nil {
		return nil
	}
	return found.Value
}

func (r *headerReader) require(key, example string) *yamltree.Node {
	if value := r.find(key); value != nil {
		return value
	}
	for _, pair := range r.root.Pairs {
		if spell.Nearest(pair.Key.Text, []string{key}) != "" {
			r.err = cmp.Or(r.err, pair.Key.Errorf("unknown key %v; did you mean %q?", pair.Key, key))
		}
	}
	r.err = cmp.Or(r.err, r.root.Errorf(`the ROS map has no %s; add a line such as "%s: %s"`, key, key, example))
	return &yamltree.Node{}
}

func (r *headerReader) want(value *yamltree.Node, what, form string) {
	r.err = cmp.Or(r.err, value.Errorf("%s is %v; write %s", what, value, form))
}

func (r *headerReader) number(value *yamltree.Node, what string, least, most float64) float64 {
	x, ok := text.Number(value.Text)
	if !ok || x < least || x > most {
		r.err = cmp.Or(r.err, value.Errorf("%s is %v; write a number from %v to %v", what, value, least, most))
	}
	return x
}

func (r *headerReader) flag(value *yamltree.Node, what string) bool {
	if x, ok := text.Number(value.Text); ok && x == math.Trunc(x) {
		return x != 0
	}
	on, ok := text.Bool(value.Text)
	if letter := strings.ToLower(value.Text); letter == "y" || letter == "n" { // YAML 1.1, which Nav2 reads
		return letter == "y"
	}
	if !ok {
		r.want(value, what, "0 or 1")
	}
	return on
}
