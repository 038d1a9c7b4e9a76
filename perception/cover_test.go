package perception_test

import (
	"encoding/csv"
	"os"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

// ownPhysics hides all of an index but its ray cast.
type ownPhysics struct{ perception.RayCaster }

type coverCase struct {
	self, threat perception.Body
	reach        float64
	nearest      float64 // the shortest walk to cover by brute force; 0 if there is none
}

var coverLevels = map[string]string{"den312d": "dao", "AR0011SR": "bgmaps", "Berlin_0_256": "cities", "room-64-64-16": "mapf"}

func coverCases(t testing.TB, name string) (*level.Level, []coverCase) {
	l, err := level.LoadFile(fixture.Shared(t, "levels/movingai/hog2/"+coverLevels[name]+"/"+name+".map"), level.Options{})
	require.NoError(t, err)
	file, err := os.Open(fixture.Shared(t, "cover/cover_"+name+".csv"))
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	var cases []coverCase
	for _, row := range rows[1:] {
		var v [8]float64
		for i := range v {
			v[i], _ = strconv.ParseFloat(row[i], 64)
		}
		cases = append(cases, coverCase{
			self:   perception.Body{Position: mgl64.Vec2{v[0], v[1]}, Radius: v[4]},
			threat: perception.Body{Position: mgl64.Vec2{v[2], v[3]}, Radius: v[4]},
			reach:  v[5], nearest: v[7],
		})
	}
	return l, cases
}

// requireValidCover judges a way to cover among full-height walls by geometry, without the index.
func requireValidCover(t *testing.T, walls []perception.Wall, c coverCase, way []mgl64.Vec2) (length float64) {
	t.Helper()
	touches := func(a, b geom.Vec, distance float64) bool {
		for _, w := range walls {
			if (geom.Segment{A: a, B: b}).Within(geom.Segment{A: geom.From(w.A), B: geom.From(w.B)}, distance) {
				return true
			}
		}
		return false
	}
	at, threat := geom.From(c.self.Position), geom.From(c.threat.Position)
	for _, point := range way {
		require.False(t, touches(at, geom.From(point), c.self.Radius*(1-1e-9)), "the way %v touches a wall: %+v", way, c)
		length += at.Dist(geom.From(point))
		at = geom.From(point)
	}
	require.LessOrEqual(t, length, c.reach)
	side := at.Sub(threat).Unit().Left().Scale(c.self.Radius)
	for _, part := range []geom.Vec{at, at.Add(side), at.Sub(side)} {
		require.True(t, touches(threat, part, 0), "%v is in sight: %+v", part, c)
	}
	return length
}

func TestCoverIsValidAndFoundWhereItExists(t *testing.T) {
	for _, mode := range []struct {
		name           string
		wrap           func(*perception.Index) perception.RayCaster
		each, together float64
	}{
		{"index", func(x *perception.Index) perception.RayCaster { return x }, 0.95, 0.98},
		{"ray cast", func(x *perception.Index) perception.RayCaster { return ownPhysics{x} }, 0.8, 0.8},
	} {
		t.Run(mode.name, func(t *testing.T) {
			var allFound, allExist float64
			for name := range coverLevels {
				l, cases := coverCases(t, name)
				walls := mode.wrap(perception.NewIndex(l.Walls))
				var found, exist, detour float64
				for _, c := range cases {
					way := perception.SearchCover(walls, perception.Config{CoverRange: c.reach}, c.self, c.threat).Way
					if c.nearest > 0 {
						exist++
					}
					if way == nil {
						continue
					}
					if length := requireValidCover(t, l.Walls, c, way); c.nearest > 0 {
						found, detour = found+1, detour+length-c.nearest
					}
				}
				t.Logf("%s: found %v of %v, a mean %.2f m beyond the nearest", name, found, exist, detour/found)
				assert.GreaterOrEqual(t, found/exist, mode.each, name)
				allFound, allExist = allFound+found, allExist+exist
			}
			assert.GreaterOrEqual(t, allFound/allExist, mode.together)
		})
	}
}

func BenchmarkCoverSearch(b *testing.B) {
	for name := range coverLevels {
		b.Run(name, func(b *testing.B) {
			l, cases := coverCases(b, name)
			sensor := perception.NewSensor(perception.NewIndex(l.Walls), perception.Config{Needs: perception.NeedCover, FieldOfView: 6.3})
			for i := 0; b.Loop(); i++ {
				c := &cases[i%len(cases)]
				sensor.Reset()
				sensor.Sense(c.self, []perception.Body{c.threat}, 0.1)
			}
		})
	}
}
