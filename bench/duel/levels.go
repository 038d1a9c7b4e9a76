package duel

import (
	"path/filepath"

	"github.com/skulk-go/skulk/sim2d/level"
)

// Levels loads four grid levels from the folder of Moving AI maps, and six from the Freedoom WADs in another.
func Levels(grids, wads string) ([]*level.Level, error) {
	var levels []*level.Level
	for _, source := range []struct{ folder, file, mapName string }{
		{grids, "dao/den312d.map", ""},
		{grids, "bgmaps/AR0011SR.map", ""},
		{grids, "cities/Berlin_0_256.map", ""},
		{grids, "mapf/room-64-64-16.map", ""},
		{wads, "freedoom1.wad", "E1M1"},
		{wads, "freedoom1.wad", "E1M3"},
		{wads, "freedoom1.wad", "E2M2"},
		{wads, "freedoom2.wad", "MAP01"},
		{wads, "freedoom2.wad", "MAP07"},
		{wads, "freedoom2.wad", "MAP12"},
	} {
		l, err := level.LoadFile(filepath.Join(source.folder, source.file), level.Options{Map: source.mapName})
		if err != nil {
			return nil, err
		}
		levels = append(levels, l)
	}
	return levels, nil
}
