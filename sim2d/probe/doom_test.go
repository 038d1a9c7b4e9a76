package probe_test

import (
	"bytes"
	"encoding/csv"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/sim2d/level"
)

func TestStepsAndSoundsAgreeWithDoom(t *testing.T) {
	for _, name := range []string{"freedoom1_E1M1", "freedoom1_E1M3", "freedoom1_E2M2", "freedoom2_MAP01", "freedoom2_MAP07", "freedoom2_MAP12"} {
		wad, place, _ := strings.Cut(name, "_")
		l, err := level.LoadFile(fixture.Freedoom(t, wad+".wad"), level.Options{Map: place})
		require.NoError(t, err)
		for kind, share := range map[string]float64{"step": 0.996, "sound": 1} {
			in, err := os.ReadFile(fixture.Shared(t, "doom/"+kind+"_"+name+".csv"))
			require.NoError(t, err)
			var out bytes.Buffer
			require.NoError(t, probes().Run(kind, l, bytes.NewReader(in), &out))
			rows, err := csv.NewReader(&out).ReadAll()
			require.NoError(t, err)
			agreed := 0
			for _, row := range rows[1:] {
				if row[len(row)-1] == row[len(row)-2] {
					agreed++
				}
			}
			t.Logf("%s %s: %d of %d", kind, name, agreed, len(rows)-1)
			assert.GreaterOrEqual(t, float64(agreed), share*float64(len(rows)-1), "%s %s", kind, name)
		}
	}
}

func TestStepsOnAFlatLevel(t *testing.T) {
	for row, want := range map[string]string{
		"5,5,0.5,1.75,5.25,5":    "1",
		"9.25,5,0.5,1.75,9.5,5":  "1", // touching the wall
		"9.5,5,0.5,1.75,9.75,5":  "0",
		"2.5,1,0.5,1.75,2.25,1":  "0", // up the platform
		"5,5,0.5,1.75,-5,5":      "0",
		"5,0.5,0.5,1.75,5,0.499": "0",
	} {
		var out strings.Builder
		require.NoError(t, probes().Run("step", yard(t), strings.NewReader("x,y,radius,height,tox,toy\n"+row), &out))
		assert.Contains(t, out.String(), row+","+want+"\n")
	}
}
