package batch

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/internal/sheet"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func yard(t testing.TB) (*scenario.Scenario, Plan) {
	s, err := scenario.Load("testdata/yard.yaml")
	require.NoError(t, err)
	s.Duration = 0.5
	return s, Plan{Seeds: "7,1-2", Set: []string{"hunter.speed=1.5,5"}, Workers: 1}
}

func fileOf(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "r.csv")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// resumed runs a plan on a file with some content, and returns what it then holds and how many runs were made.
func resumed(t testing.TB, s *scenario.Scenario, plan Plan, content string) (after string, made int, err error) {
	path := fileOf(t, content)
	made, plan.Progress = -1, func(_, _ uint64) { made++ }
	err = Run(t.Context(), s, agents.Roster(), plan, path)
	data, _ := os.ReadFile(path)
	return string(data), made, err
}

func finished(t testing.TB, s *scenario.Scenario, plan Plan) string {
	content, _, err := resumed(t, s, plan, "")
	require.NoError(t, err)
	return content
}

func TestRowsAreThoseOfSingleRuns(t *testing.T) {
	s, plan := yard(t)
	whole := finished(t, s, plan)
	plan.Workers = 5
	assert.Equal(t, whole, finished(t, s, plan))

	rows, err := csv.NewReader(strings.NewReader(whole)).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 1+3*2*2)
	for i, row := range rows[1:] {
		one, err := s.With(agents.Roster(), "hunter.speed="+[]string{"1.5", "5"}[i/2%2])
		require.NoError(t, err)
		one.Seed = []uint64{1, 2, 7}[i/4]
		run, err := one.Start(agents.Roster(), 2)
		require.NoError(t, err)
		require.NoError(t, run.Play(t.Context()))
		summary, err := run.Summary()
		require.NoError(t, err)
		var want map[string]json.RawMessage
		require.NoError(t, json.Unmarshal([]byte(inJSON(summary.Agents[i%2])), &want))
		want["agent"], want["hash"], want["seed"] = want["name"], []byte(summary.Hash), fmt.Append(nil, one.Seed)
		delete(want, "name")
		for column, value := range want {
			require.Contains(t, rows[0], column)
			assert.Equal(t, strings.Trim(string(value), `"`), unguard(row[slices.Index(rows[0], column)]), column)
		}
	}
}

func TestItMakesOnlyWhatIsMissing(t *testing.T) {
	s, plan := yard(t)
	whole := finished(t, s, plan)
	end := 0
	for line := range strings.Lines(whole) {
		end += len(line)
		for _, size := range []int{end - len(line)/2, end - 1, end} {
			after, made, err := resumed(t, s, plan, whole[:size])
			require.NoError(t, err)
			assert.Equal(t, whole, after)
			assert.Equal(t, 6-(strings.Count(whole[:size], "\n")-1)/2, made)
		}
	}
	fewer := plan
	fewer.Seeds = "2"
	after, made, err := resumed(t, s, plan, finished(t, s, fewer))
	require.NoError(t, err)
	assert.Equal(t, 4, made)
	assert.ElementsMatch(t, strings.Split(whole, "\n"), strings.Split(after, "\n"))
}

func TestItResumesWhatASpreadsheetHasSaved(t *testing.T) {
	s, plan := yard(t)
	whole := finished(t, s, plan)
	lines := slices.Collect(strings.Lines(whole))
	for content, missing := range map[string]int{
		"\uFEFF" + whole:                                0,
		resaved(t, strings.Join(lines[:9], "")):         2,
		resaved(t, strings.Join(lines[:10], "")):        2,
		whole + " \n" + strings.Repeat(",", 19) + "\n":  0,
		strings.ToUpper(lines[0]) + lines[1] + lines[2]: 5,
		lines[0] + lines[2] + lines[1]:                  5,
		lines[0] + lines[1] + lines[3]:                  6,
	} {
		after, made, err := resumed(t, s, plan, content)
		require.NoError(t, err)
		assert.Equal(t, missing, made)
		assert.Equal(t, whole, strings.ReplaceAll(after, "TRUE", "true"))
	}
}

func TestItKeepsTheColumnsThatAUserAdded(t *testing.T) {
	s, plan := yard(t)
	lines := slices.Collect(strings.Lines(finished(t, s, plan)))
	after, made, err := resumed(t, s, plan, "notes,"+strings.Join(lines[:3], `"a, b",`))
	require.NoError(t, err)
	assert.Equal(t, 5, made)
	want := ""
	for i, own := range append([]string{"notes", `"a, b"`, `"a, b"`}, make([]string, 10)...) {
		want += strings.TrimSpace(lines[i]) + "," + own + "\n"
	}
	assert.Equal(t, want, after)
}

func TestAnInterruptionKeepsWholeRuns(t *testing.T) {
	s, plan := yard(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	path := fileOf(t, "")
	plan.Seeds, plan.Progress = "1-1000000000", func(done, _ uint64) {
		if done == 3 {
			cancel()
		}
	}
	require.ErrorIs(t, Run(ctx, s, agents.Roster(), plan, path), context.Canceled)
	report, err := Read(Query{}, path)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, report.Runs, 3)
	assert.EqualValues(t, 2e9-report.Runs, report.Missing)
}

func TestItLeavesOtherFilesAlone(t *testing.T) {
	s, plan := yard(t)
	whole := finished(t, s, plan)
	lines := slices.Collect(strings.Lines(whole))
	otherHash := func(rows string) string {
		return regexp.MustCompile(`,[0-9a-f]{16},`).ReplaceAllString(rows, ",abcdefabcdefabcd,")
	}
	longer := *s
	longer.Duration++
	for want, content := range map[string]string{
		"not a file of results":           "my notes",
		"another scenario":                finished(t, &longer, plan),
		"other values of --set":           finished(t, s, Plan{Seeds: "1"}),
		"not among these":                 finished(t, s, Plan{Seeds: "3", Set: plan.Set}),
		"is there twice":                  whole + lines[1] + lines[2],
		":2: the row ends":                lines[0] + "1,2\n" + lines[1],
		":2: the row is not from":         lines[0] + strings.Replace(lines[1], "\n", "x\n", 1) + lines[2],
		"which would be dropped":          "notes," + strings.Join(lines[:4], "mine,"),
		`no column is named "kind"`:       strings.Replace(whole, ",kind,", ",sort,", 1),
		"made with another":               resaved(t, finished(t, &longer, plan)),
		"not in this --shard":             resaved(t, finished(t, s, Plan{Seeds: "3", Set: plan.Set})),
		":2: column 3: this is not UTF-8": strings.ReplaceAll(whole, ",hunter,", ",h\xfcnter,"),
		":2: column 4: this is not UTF-8": strings.ReplaceAll(whole, ",skaarj,", ",sk\xe5rj,"),
		"now comes out differently":       otherHash(strings.Join(lines[:5], "")),
		"release that began it":           resaved(t, otherHash(strings.Join(lines[:5], ""))),
		"upgrade Skulk":                   strings.Replace(whole, mark+"1", mark+"2", 1),
	} {
		after, _, err := resumed(t, s, plan, content)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, content, after)
	}
}

func TestOneBatchAtATimeHasAFile(t *testing.T) {
	s, plan := yard(t)
	path, second := fileOf(t, ""), plan
	plan.Progress = func(_, _ uint64) {
		assert.ErrorContains(t, Run(t.Context(), s, agents.Roster(), second, path), "another batch is writing to it")
	}
	require.NoError(t, Run(t.Context(), s, agents.Roster(), plan, path))
	left, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestShardsAreTheWhole(t *testing.T) {
	s, plan := yard(t)
	whole := slices.Collect(strings.Lines(finished(t, s, plan)))[1:]
	for _, plan.Shards = range []int{1, 4, 7} {
		var together []string
		for plan.Shard = 1; plan.Shard <= plan.Shards; plan.Shard++ {
			part := finished(t, s, plan)
			together = append(together, slices.Collect(strings.Lines(part))[1:]...)
			_, made, err := resumed(t, s, plan, part)
			require.NoError(t, err)
			assert.Zero(t, made)
		}
		assert.ElementsMatch(t, whole, together)
	}
}

func TestNamesAreNoFormulasAndReadBack(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[-=+@'";,|a1é ]{0,6}[-=+@'";a1]|TRUE|mar1`).Draw(t, "name")
		line := appendLine([]byte("a,b\n"), []string{"x", guard(name)})
		assert.NotRegexp(t, `(^|;)[-=+@" \d]`, guard(name))
		s, err := sheet.Read("", bytes.NewReader(line))
		require.NoError(t, err)
		assert.Equal(t, name, unguard(s.Rows[0].Cells[1]))
	})
}

func TestSpansAreASet(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		var s spans
		var want []uint64
		for _, first := range rapid.SliceOf(rapid.Uint64Range(0, 30)).Draw(t, "firsts") {
			s.add(span{first, first + 1})
			want = append(want, first, first+1)
		}
		slices.Sort(want)
		want, gone := slices.Compact(want), rapid.Uint64Range(0, 30).Draw(t, "gone")
		s, want = s.without([]uint64{gone}), slices.DeleteFunc(want, func(n uint64) bool { return n == gone })
		require.EqualValues(t, len(want), s.count())
		assert.False(t, s.has(gone))
		for i, n := range want {
			assert.Equal(t, n, s.at(uint64(i)))
			assert.EqualValues(t, i, s.index(n))
		}
	})
}

// FuzzResume checks that a file is either left as it was, or finished so that no run is left to make.
func FuzzResume(f *testing.F) {
	s, plan := yard(f)
	s.Duration, plan.Seeds = 0.05, "1"
	f.Add(finished(f, s, plan))
	f.Add(resaved(f, finished(f, s, plan)))
	f.Fuzz(func(t *testing.T, content string) {
		after, _, err := resumed(t, s, plan, content)
		if err != nil {
			require.Equal(t, content, after)
			return
		}
		_, made, err := resumed(t, s, plan, after)
		require.NoError(t, err)
		require.Zero(t, made)
	})
}

// The file was written by the first release. Never write it again.
func TestStoredResultsResume(t *testing.T) {
	s, err := scenario.Load("testdata/sentries.yaml")
	require.NoError(t, err)
	stored, err := os.ReadFile("testdata/v1_sentries.csv")
	require.NoError(t, err)
	var told []string
	after, made, err := resumed(t, s, Plan{Seeds: "1-2", Log: func(line string) { told = append(told, line) }}, string(stored))
	require.NoError(t, err)
	assert.Equal(t, 1, made)
	assert.Equal(t, finished(t, s, Plan{Seeds: "1-2"}), after)
	assert.Contains(t, strings.Join(told, ""), "another release made its runs")
}

// The file was written by the first release, whose skaarj knew of one enemy. Never write it again.
func TestStoredResultsThatComeOutOtherwiseAreNotMixed(t *testing.T) {
	const path = "testdata/v1_brawl.csv"
	report, err := Read(Query{}, path)
	require.NoError(t, err)
	assert.Equal(t, []any{2, 4, uint64(0)}, []any{report.Runs, len(report.Groups), report.Missing})

	s, err := scenario.Load("testdata/brawl.yaml")
	require.NoError(t, err)
	stored, err := os.ReadFile(path)
	require.NoError(t, err)
	after, _, err := resumed(t, s, Plan{Seeds: "1-3"}, string(stored))
	assert.ErrorContains(t, err, "another release made its runs, and seed 1 now comes out differently; finish the batch with")
	assert.Equal(t, string(stored), after)

	_, err = Read(Query{}, path, fileOf(t, finished(t, s, Plan{Seeds: "3"})))
	assert.ErrorContains(t, err, "another release made these runs")
}

func TestAnotherReleasesRunsAreAllChecked(t *testing.T) {
	s, plan := yard(t)
	whole := finished(t, s, plan)
	older := strings.ReplaceAll(whole, "-"+sim2d.Release, "-older")
	after, _, err := resumed(t, s, plan, resaved(t, older))
	require.NoError(t, err)
	assert.Equal(t, whole, after)

	oneDeath := strings.Replace(older, "\n2,5,hunter,skaarj,true", "\n2,5,hunter,skaarj,false", 1)
	after, _, err = resumed(t, s, plan, oneDeath)
	assert.ErrorContains(t, err, "seed 2 with hunter.speed=5 now comes out differently")
	assert.Equal(t, oneDeath, after)

	s.Duration++
	_, _, err = resumed(t, s, plan, older)
	assert.ErrorContains(t, err, "made with another scenario")
}
