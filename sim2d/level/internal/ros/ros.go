// Package ros reads the occupancy maps of ROS map_server: a YAML file that names and places an image.
// Where ROS 1 and Nav2 differ, it follows Nav2.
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
	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/text"
)

var ruleForm = regexp.MustCompile(`(?i)^\s*occupancy\s*(>=?)\s*(\S+)\s*$`)

// Read returns the outlines of a map in metres, and notes for the user. Without a rule what is occupied or unknown is solid;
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
		return nil, nil, fmt.Errorf("%s: no pixel is free; %s", name, c.advice())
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
	if text.Garbled(h.image.Text) {
		return picture{}, errors.New(text.NotUTF8)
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
