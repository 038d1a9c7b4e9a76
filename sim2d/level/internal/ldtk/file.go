package ldtk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

const maxObjects = 1 << 22 // of JSON; each can take forty times the room of its text

// file is a project, or one of its separate level files.
type file struct {
	level
	lists  [][]byte // of cells, set aside
	Levels []level
	Worlds []struct {
		Identifier string
		Levels     []level
	}
	Defs struct {
		Entities []struct {
			Identifier     string
			PivotX, PivotY loose.Float
		}
		Layers []struct {
			Identifier    string
			IntGridValues []value
		}
	}
}

type level struct {
	Identifier      string
	PxWid, PxHei    loose.Int
	ExternalRelPath string
	LayerInstances  []layer

	world string
}

type layer struct {
	Name            string    `json:"__identifier"`
	Type            string    `json:"__type"`
	Columns         loose.Int `json:"__cWid"`
	Rows            loose.Int `json:"__cHei"`
	Cell            loose.Int `json:"__gridSize"`
	X               loose.Int `json:"__pxTotalOffsetX"`
	Y               loose.Int `json:"__pxTotalOffsetY"`
	IntGridCsv      cellValues
	SetAside        int                              // the number of IntGridCsv among the file's lists, from 1
	IntGrid         []struct{ CoordID, V loose.Int } // before LDtk 0.8
	EntityInstances []entity
}

// value is one that an IntGrid layer defines.
type value struct {
	Value      loose.Int
	Identifier string
}

type entity struct {
	Kind           string `json:"__identifier"`
	IID            loose.Text
	Pivot          []loose.Float `json:"__pivot"`
	Px             []loose.Float
	Width, Height  loose.Float
	FieldInstances []struct {
		Name  string     `json:"__identifier"`
		Value any        `json:"__value"`
		Type  loose.Text `json:"__type"`
	}

	layer *layer
}

// recognize reports whether data is JSON, whole or not, that has a mark of LDtk's.
func recognize(data []byte) bool {
	if !strings.HasPrefix(strings.TrimSpace(text.Decode(data[:min(len(data), 256)])), "{") {
		return false
	}
	content := text.Decode(data)
	return slices.ContainsFunc([]string{`"LDtk Project`, `"jsonVersion"`, `"layerInstances"`}, func(mark string) bool { return strings.Contains(content, mark) })
}

func parse(name string, data []byte) (*file, error) {
	if bytes.Count(data, []byte("{")) > maxObjects {
		return nil, fmt.Errorf("%s: over the limit of %d tiles, entities and other objects; save the levels to separate files", name, maxObjects)
	}
	var f file
	data, f.lists = setAside(data)
	commas := 0
	for _, list := range f.lists {
		commas += bytes.Count(list, []byte(","))
	}
	if commas >= grid.MaxCells {
		return nil, fmt.Errorf("%s: its IntGrid layers have more than the limit of %d cells; use smaller levels, or save them to separate files", name, grid.MaxCells)
	}
	content := text.Decode(data)
	err := json.Unmarshal([]byte(content), &f)
	if line, cause := loose.Misfit(err, content); line > 0 {
		return nil, fmt.Errorf("%s:%d: %s; %s", name, line, cause, saveItAgain)
	}
	if wrong, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + strings.Count(content[:wrong.Offset], "\n")
		return nil, fmt.Errorf("%s:%d: the file is damaged or cut off (%w); copy or save it again", name, line, err)
	}
	return &f, err
}

// levels lists the levels of every world.
func (f *file) levels() []level {
	all := f.Levels
	for _, world := range f.Worlds {
		for _, l := range world.Levels {
			l.world = world.Identifier
			all = append(all, l)
		}
	}
	if all == nil && f.LayerInstances != nil {
		return []level{f.level}
	}
	return all
}

// names returns what the map option calls each level: "World/Level" where two worlds use one name.
func names(levels []level) []string {
	uses := map[string]int{}
	for _, l := range levels {
		uses[l.Identifier]++
	}
	all := make([]string, len(levels))
	for i, l := range levels {
		if all[i] = l.Identifier; uses[l.Identifier] > 1 {
			all[i] = l.world + "/" + l.Identifier
		}
	}
	return all
}

// choose returns the index of the level that the map option names.
func choose(levels []level, wanted string) (int, error) {
	if len(levels) == 0 {
		return 0, errors.New("the project has no levels; add one in LDtk")
	}
	all := names(levels)
	if i := slices.Index(all, wanted); i >= 0 || wanted == "" {
		return max(i, 0), nil
	}
	for i, l := range levels {
		if strings.EqualFold(wanted, all[i]) || strings.EqualFold(wanted, l.world+"/"+l.Identifier) {
			return i, nil
		}
	}
	return 0, fmt.Errorf("no level is named %s; %s", text.Quote(wanted), spell.Offer(wanted, all))
}

// complete returns the level with its layers, which may lie in a file of their own.
func (f *file) complete(l level, fsys fs.FS, project string) (level, error) {
	if l.LayerInstances != nil || l.ExternalRelPath == "" {
		return l, f.takeBack(l)
	}
	if text.Garbled(l.ExternalRelPath) {
		return l, errors.New(text.NotUTF8)
	}
	name := files.Beside(fsys, project, strings.ReplaceAll(l.ExternalRelPath, `\`, "/"))
	data, err := files.Read(fsys, name, files.MaxTextBytes)
	if err != nil {
		return l, err
	}
	f, err = parse(name, data)
	if err != nil {
		return l, err
	}
	if f.Identifier != l.Identifier {
		return l, fmt.Errorf("%s: holds the level %s instead; save the project again in LDtk", name, text.Quote(f.Identifier))
	}
	return f.level, f.takeBack(f.level)
}
