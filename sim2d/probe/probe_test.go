package probe_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/doom"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/probe"
)

func probes() probe.Questions {
	all := probe.Stock()
	maps.Copy(all, doom.Probes())
	return all
}

// yard is 20 by 10, with a wall 1.8 high along x = 10 and a platform 1.1 high in the corner at (0, 0).
func yard(t testing.TB) *level.Level {
	t.Helper()
	wall, platform := level.Line(mgl64.Vec2{10, 0}, mgl64.Vec2{10, 10}), level.Box(mgl64.Vec2{}, mgl64.Vec2{2, 2})
	wall.Height, platform.Height = 1.8, 1.1
	l, err := level.New("yard", 0)
	require.NoError(t, err)
	l, err = l.With(level.Room(mgl64.Vec2{20, 10}), wall, platform)
	require.NoError(t, err)
	return l
}

func TestRun(t *testing.T) {
	for _, c := range []struct{ kind, in, out string }{
		{"solid", "x,y\n", "x,y,result\n"},
		{"solid", "note,y,x\n\"a, b\",1,1\nc,5,5\nd,5,-1\n", "note,y,x,result\n\"a, b\",1,1,1\nc,5,5,0\nd,5,-1,1\n"},
		{"Solid", "\uFEFFX; Y\r\n1,5;2,5\r\n", "X,Y,result\n1.5,2.5,0\n"},
		{"sight", "x1,y1,x2,y2\n5,5,8,8\n5,5,15,5\n1,1,15,1\n", "x1,y1,x2,y2,result\n5,5,8,8,1\n5,5,15,5,0\n1,1,15,1,1\n"},
		{"sight", "x1,y1,z1,x2,y2,zlo,zhi\n5,5,2,15,5,0,2\n5,5,2,15,5,0,1\n", "x1,y1,z1,x2,y2,zlo,zhi,result\n5,5,2,15,5,0,2,1\n5,5,2,15,5,0,1,0\n"},
	} {
		var out strings.Builder
		require.NoError(t, probes().Run(c.kind, yard(t), strings.NewReader(c.in), &out))
		assert.Equal(t, c.out, out.String())
	}
}

func TestRunWritesNothingOnError(t *testing.T) {
	for _, c := range []struct{ kind, in, want string }{
		{"sihgt", "", `did you mean "sight"?`},
		{"sound", "x,y\n1,1\n", "yard has no sectors"},
		{"step", "x,y,radius,height,tox,toy\n1,1,0,1,1,1\n", "stdin:2: the radius is 0"},
		{"path", "x1,y1,x2,y2,radius\n5,5,6,6,-1\n", "stdin:2: the radius is -1"},
		{"solid", "1,2\n", `stdin:1: no column is named "x"`},
		{"solid", "x,y\n" + strings.Repeat("1,2\n", 5000) + "1,two\n", `stdin:5002: column 2 ("y") is "two"`},
		{"solid", "x,y\n1e300,0\n", "stdin:2: column 1"},
		{"sight", "x1,y1,x2,y2,z1\n", `stdin:1: no column is named "zlo"`},
		{"sight", "x1,y1,x2,y2,z1,zlo,zhi\n1,1,2,2,1,2,1\n", "stdin:2: zlo (2) is above zhi (1)"},
	} {
		var out strings.Builder
		assert.ErrorContains(t, probes().Run(c.kind, yard(t), strings.NewReader(c.in), &out), c.want)
		assert.Empty(t, out.String())
	}
}

func FuzzRun(f *testing.F) {
	l, kinds := yard(f), probes().Kinds()
	for i := range kinds {
		f.Add(uint8(i), "x,y,tx,ty,radius,range,height,tox,toy,x1,y1,x2,y2\n5,5,1,8,0.4,9,1.7,6,5,5,5,15,5\n")
	}
	f.Fuzz(func(t *testing.T, kind uint8, in string) {
		var out strings.Builder
		if err := probes().Run(kinds[int(kind)%len(kinds)], l, strings.NewReader(in), &out); err != nil {
			require.Empty(t, out.String())
			require.NotContains(t, err.Error(), "\n")
		} else {
			require.Contains(t, out.String(), ",result\n")
		}
	})
}
