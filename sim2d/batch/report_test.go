package batch

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// firstFormat returns a file that every release must open. Never write it again.
func firstFormat(t testing.TB) string {
	data, err := os.ReadFile("testdata/v1.csv")
	require.NoError(t, err)
	return string(data)
}

func TestTheFirstFormatOpens(t *testing.T) {
	report, err := Read(Query{Worst: 1}, "testdata/v1.csv")
	require.NoError(t, err)
	assert.Equal(t, 8, report.Runs)
	assert.Empty(t, report.Notes)
	assert.Equal(t, "=1+1", report.Groups[1].Agent)
	damage := report.Groups[0].Metrics["damage_taken"]
	assert.InDelta(t, 25.0, damage.Mean, 1e-9)
	assert.InDelta(t, 6.4961413, *damage.Margin, 1e-6) // with t = 3.182446 for three degrees of freedom
	assert.Equal(t, []Sample{{2, 30, "skulk run yard.yaml --seed 2 --set hunter.speed=1.5"}}, report.Worst)
}

func TestAShareGetsWilsonsInterval(t *testing.T) {
	for _, c := range []struct {
		ones, runs int
		low, high  float64
		text       string
	}{
		{5, 5, 0.5655, 1, "1.00 (0.57 to 1.00)"},
		{0, 20, 0, 0.1611, "0.00 (0.00 to 0.16)"},
		{1, 29, 0.0061, 0.1718, "0.03 (0.01 to 0.17)"},
		{81, 263, 0.2553, 0.3662, "0.308 (0.255 to 0.366)"},
	} {
		records := make([]record, c.runs)
		for i := range records {
			if records[i].figures = make([]float64, len(figureColumns)); i < c.ones {
				records[i].figures = slices.Repeat([]float64{1}, len(figureColumns))
			}
		}
		for _, metric := range []string{"alive", "passed"} {
			e := estimate(records, metric)
			low, high := e.interval()
			assert.InDeltaSlice(t, []float64{c.low, c.high}, []float64{low, high}, 1e-4)
			assert.Equal(t, c.text, e.text(true))
		}
		assert.GreaterOrEqual(t, *estimate(records, "hits").Low, 0.0)
	}
}

// resaved returns results as a European spreadsheet would sort and save them.
func resaved(t testing.TB, content string) string {
	rows, err := csv.NewReader(strings.NewReader(content)).ReadAll()
	require.NoError(t, err)
	slices.Reverse(rows[1:])
	for _, row := range rows[1:] {
		row[4] = strings.ToUpper(row[4])
		for i := 5; i < 12; i++ {
			row[i] = strings.Replace(row[i], ".", ",", 1)
		}
	}
	var saved strings.Builder
	out := csv.NewWriter(&saved)
	out.Comma, out.UseCRLF = ';', true
	require.NoError(t, out.WriteAll(rows))
	return "\uFEFF" + saved.String()
}

func TestASpreadsheetMaySaveItAgain(t *testing.T) {
	want, _ := Read(Query{Worst: 8}, "testdata/v1.csv")
	got, err := Read(Query{Worst: 8}, fileOf(t, resaved(t, firstFormat(t))))
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestANameIsOneHoweverItsAccentsAreStored(t *testing.T) {
	content := strings.ReplaceAll(strings.Replace(firstFormat(t), ",hunter,", ",Zoe\u0308,", 3), ",hunter,", ",Zoë,")
	report, err := Read(Query{Agent: "Zoe\u0308"}, fileOf(t, content))
	require.NoError(t, err)
	assert.Equal(t, []any{"Zoë", 4}, []any{report.Groups[0].Agent, report.Groups[0].Runs})
}

func TestItNoticesFaults(t *testing.T) {
	whole := firstFormat(t)
	lines := slices.Collect(strings.Lines(whole))
	for content, want := range map[string]string{
		strings.Join(lines[:16], ""): "missing, or short of an agent (1 of 8 runs): seed 4 with hunter.speed=5",
		whole[:len(whole)-5]:         "cut short",
		whole[:len(whole)-60]:        "cut short",
		whole + lines[1]:             "repeated, and counted once (1 of 8 runs): seed 1 with hunter.speed=1.5",
		whole + whole:                "(8 of 8 runs): seed 1-4 with",
		whole + strings.Replace(lines[1], "true", "false", 1):        ":18: seed 1 with hunter.speed=1.5 was read before with another result",
		whole + strings.Replace(lines[0], `:""b`, `:""c`, 1):         "another scenario",
		lines[0] + strings.Replace(lines[1], "true", "nope", 1):      `:2: column 5 ("alive")`,
		strings.Replace(whole, ",hunter,", ",Hunter,", 1):            "renamed in the file: Hunter",
		strings.ToUpper(lines[0]) + strings.Join(lines[1:], ""):      "the letter case of the header was changed",
		strings.ReplaceAll(whole, ",hunter,", ",h\xfcnter,"):         ":2: column 3: this is not UTF-8 text",
		strings.Join(strings.Split(whole, ""), "\x00"):               ":1: this is not UTF-8 text",
		strings.ReplaceAll(whole+lines[1], ",skaarj,", ",sk\xe5rj,"): "repeated", // no report reads the kind
		lines[0]:                       "no run",
		lines[0] + lines[1] + lines[3]: "pick an agent with --agent",
		"level:\n  size: [30, 18]\n":   "not a file of results",
	} {
		if report, err := Read(Query{}, fileOf(t, content)); err != nil {
			assert.ErrorContains(t, err, want)
		} else {
			assert.Contains(t, strings.Join(report.Notes, "\n"), want)
		}
	}
}

func FuzzRead(f *testing.F) {
	lines := slices.Collect(strings.Lines(firstFormat(f)))
	f.Add(strings.Join(lines[:3], ""))
	f.Add(strings.Join(lines[:7], ""))
	f.Fuzz(func(t *testing.T, content string) {
		var all results
		if _, err := all.add("r.csv", []byte(content)); err != nil {
			assert.True(t, strings.HasPrefix(err.Error(), "r.csv:"), err)
			return
		}
		if report, err := all.report(Query{Worst: 3}); err == nil {
			assert.Contains(t, report.String(), "confidence")
			assert.NoError(t, json.NewEncoder(io.Discard).Encode(report))
		}
	})
}
