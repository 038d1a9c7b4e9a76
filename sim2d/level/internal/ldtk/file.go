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
)

const maxObjects = 1 << 22 // of JSON; each can take forty times the room of its text

// file is a project, or one of its separate level files.
type file struct {
	level
	Levels []level
	Worlds []struct {
		Identifier string
		Levels     []level
	}
	Defs struct {
		Entities []struct{ Identifier string }
		Layers   []struct {
			Identifier    string
			IntGridValues []value
		}
	}
}

type level struct {
	Identifier      string
	PxWid, PxHei    int
	ExternalRelPath string
	LayerInstances  []layer

	world string
}

type layer struct {
	Name            string `json:"__identifier"`
	Type            string `json:"__type"`
	Columns         int    `json:"__cWid"`
	Rows            int    `json:"__cHei"`
	Cell            int    `json:"__gridSize"`
	X               int    `json:"__pxTotalOffsetX"`
	Y               int    `json:"__pxTotalOffsetY"`
	IntGridCsv      cellValues
	EntityInstances []entity
}

// value is one that an IntGrid layer defines.
type value struct {
	Value      int32
	Identifier string
}

type entity struct {
	Kind           string    `json:"__identifier"`
	Pivot          []float64 `json:"__pivot"`
	Px             []float64
	Width, Height  float64
	FieldInstances []struct {
		Name  string `json:"__identifier"`
		Value any    `json:"__value"`
	}
}

// Recognize reports whether data is JSON, whole or not, that has a mark of LDtk's.
func Recognize(data []byte) bool {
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
	content := text.Decode(data)
	err := json.Unmarshal([]byte(content), &f)
	place := func(offset int64) string {
		return fmt.Sprintf("%s:%d", name, 1+strings.Count(content[:min(int(offset), len(content))], "\n"))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if cells, ok := errors.AsType[cellsError](err); ok {
			wrong.Offset += int64(strings.Index(content, cells.list))
		}
		key := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		return nil, fmt.Errorf("%s: unexpected %s in %q; %s", place(wrong.Offset), wrong.Value, key, saveItAgain)
	}
	if wrong, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s: the file is damaged or cut off (%w); copy or save it again", place(wrong.Offset), err)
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
func (l level) complete(fsys fs.FS, project string) (level, error) {
	if l.LayerInstances != nil || l.ExternalRelPath == "" {
		return l, nil
	}
	name := files.Beside(fsys, project, strings.ReplaceAll(l.ExternalRelPath, `\`, "/"))
	data, err := files.Read(fsys, name, files.MaxTextBytes)
	if err != nil {
		return l, err
	}
	f, err := parse(name, data)
	if err != nil {
		return l, err
	}
	if f.Identifier != l.Identifier {
		return l, fmt.Errorf("%s: holds the level %s instead; save the project again in LDtk", name, text.Quote(f.Identifier))
	}
	return f.level, nil
}
