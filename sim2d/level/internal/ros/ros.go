// Package ros reads the occupancy maps of ROS map_server: a YAML file that names and places an image.
// Where ROS 1 and Nav2 differ, it follows Nav2, except that it averages the channels of a colour.
package ros

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
	"github.com/skulk-go/skulk/sim2d/level/internal/plan"
)

const unexplored = 205 // the grey, of 255, that map savers write for unknown

var ruleForm = regexp.MustCompile(`(?i)^\s*occupancy\s*(>=?)\s*(\S+)\s*$`)

// Read returns the outlines of a map in metres, and notes for the user. Without a rule all that is not free is solid;
// with one, such as "occupancy>0.65", only what it selects. Errors start with the name.
func Read(fsys fs.FS, name string, data []byte, rule string) (*plan.Plan, []string, error) {
	h, err := readHeader(name, data)
	if err != nil {
		return nil, nil, err
	}
	c := classifier{header: h}
	if c.selects, err = parseRule(rule); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	pixels, err := h.readImage(fsys, name)
	if err != nil {
		return nil, nil, h.image.Errorf("%w", err)
	}
	cells := c.cells(pixels)
	if !slices.Contains(cells.Cells, plan.Land) {
		return nil, nil, fmt.Errorf("%s: no pixel is free; check negate and free_thresh, or set solid to a rule such as %q", name, "occupancy>0.65")
	}
	p, err := cells.PlanIn(h.frame)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, c.notes(), nil
}

func parseRule(rule string) (func(occupancy float64) bool, error) {
	if rule == "" {
		return nil, nil
	}
	if parts := ruleForm.FindStringSubmatch(rule); parts != nil {
		if limit, ok := text.Number(parts[2]); ok && limit >= 0 && limit <= 1 {
			orEqual := parts[1] == ">="
			return func(occupancy float64) bool { return occupancy > limit || orEqual && occupancy == limit }, nil
		}
	}
	return nil, fmt.Errorf(`the solid rule %s does not apply to a ROS map; give an occupancy from 0 to 1, in quotes, as in "occupancy>0.65"`, text.Quote(rule))
}

func (h header) readImage(fsys fs.FS, from string) (picture, error) {
	if strings.ContainsAny(h.image.Text, "\r\n") {
		return picture{}, fmt.Errorf("image is %v; write a file's name on one line", h.image)
	}
	written := strings.ReplaceAll(h.image.Text, `\`, "/") // it may have been typed on Windows
	name := files.Beside(fsys, from, written)
	data, err := files.Read(fsys, name, files.MaxLevelBytes)
	if errors.Is(err, fs.ErrNotExist) {
		// Savers write the full path, which is stale once the map is copied elsewhere.
		base := path.Base(written)
		if _, err := fs.Stat(fsys, files.Beside(fsys, from, base)); err == nil {
			return picture{}, fmt.Errorf("%s: no such file; for the one beside this file, write %q", name, "image: "+base)
		}
	}
	if err != nil {
		return picture{}, err
	}
	pixels, err := decode(data)
	if err != nil {
		return picture{}, fmt.Errorf("%s: %w", name, err)
	}
	return pixels, nil
}

// classifier turns shades into cells, and remembers what the user should hear of.
type classifier struct {
	header
	selects                        func(occupancy float64) bool // the user's rule, or nil
	unknownSolid, unexploredIsFree bool
}

func (c *classifier) cells(p picture) *grid.Grid {
	g := &grid.Grid{Width: p.width, Height: p.height, Cells: make([]plan.Kind, 0, p.width*p.height)}
	last, kind := transparent-1, plan.Void
	for y := p.height - 1; y >= 0; y-- { // the world's y points up
		for x := range p.width {
			if shade := p.shade(x, y); shade != last {
				last, kind = shade, plan.Land
				if c.solid(shade, p.white) {
					kind = plan.Void
				}
			}
			g.Cells = append(g.Cells, kind)
		}
	}
	return g
}

func (c *classifier) solid(shade, white int) bool {
	occupancy, known := c.occupancy(shade, white)
	switch {
	case c.selects != nil:
		return known && c.selects(occupancy)
	case known && occupancy >= c.occupied:
		return true
	case known && occupancy <= c.free:
		c.unexploredIsFree = c.unexploredIsFree || !c.negate && shade*255 == unexplored*white
		return false
	}
	c.unknownSolid = true
	return true
}

func (h header) occupancy(shade, white int) (occupancy float64, known bool) {
	switch {
	case shade == transparent:
		return 0, false
	case h.raw:
		percent := (shade*255 + white/2) / white
		return float64(percent) / 100, percent <= 100
	case h.negate:
		return float64(shade) / float64(white), true
	}
	return float64(white-shade) / float64(white), true
}

func (c *classifier) notes() []string {
	var notes []string
	if c.unknownSolid {
		notes = append(notes, fmt.Sprintf(`took pixels of unknown occupancy for solid; to open them, set solid to "occupancy>%v"`, c.occupied))
	}
	if c.unexploredIsFree {
		notes = append(notes, fmt.Sprintf(`free_thresh %v makes grey %d free; if that is unexplored space, set solid to "occupancy>0.196"`, c.free, unexplored))
	}
	return notes
}
