package grl

import (
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// ownPrograms loads every program of the project but those that tests spoil on purpose.
func ownPrograms(t *testing.T) map[string]*Program {
	programs := map[string]*Program{}
	require.NoError(t, filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.Name() == "testdata" || entry.IsDir() && path != ".." && entry.Name()[0] == '.':
			return fs.SkipDir
		case filepath.Ext(path) == ".grl":
			programs[path], err = Load(path)
		}
		return err
	}))
	require.Contains(t, programs, filepath.FromSlash("../agents/skaarj/skaarj.grl"))
	return programs
}

func TestOwnProgramsHaveNoWarnings(t *testing.T) {
	for _, program := range ownPrograms(t) {
		if warnings := program.Warnings(); len(warnings) > 0 {
			t.Error(Errors(warnings))
		}
	}
}

func TestProgramsOfTheDocsCompile(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	readme, _ := filepath.Glob("../README.md")
	count := 0
	for _, page := range append(pages, readme...) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, example := range regexp.MustCompile("(?s)```grl[^\n]*\n(.*?)```").FindAllSubmatch(text, -1) {
			program, err := load(string(example[1]))
			if assert.NoError(t, err, page) && program.Behaviors() != nil {
				_, err = program.Go("main")
				assert.NoError(t, err, page)
			}
			count++
		}
	}
	assert.NotZero(t, count)
}

// arrows lists those of a graph as "from -> to", by the first word of each label, with "..>" for a dashed one.
func arrows(dot []byte) (all []string) {
	labels := map[string]string{}
	for _, m := range regexp.MustCompile(`\t(\w+) \[label=(?:<(?:<b>)?([^<>]+)|"([^\\"]+))`).FindAllStringSubmatch(string(dot), -1) {
		labels[m[1]] = m[2] + m[3]
	}
	for _, m := range regexp.MustCompile(`(\w+) -> (\w+) \[(dir=back)?`).FindAllStringSubmatch(string(dot), -1) {
		if m[3] != "" {
			all = append(all, labels[m[2]]+" ..> "+labels[m[1]])
		} else {
			all = append(all, labels[m[1]]+" -> "+labels[m[2]])
		}
	}
	return all
}

func TestGraphShowsWhatTheAuthorNamed(t *testing.T) {
	program := mustLoad(t, `use "steering"
		input node float
		func near() = enemy.distance < 2*node
		behavior größe(edge float) {
			state count = 0
			let graph = near() && count < 3
			count += if graph then 1 else 0
			activation: edge * count
		}
		behavior digraph(edge = 1) = highest(größe(edge), seek(noise.position))`)
	dot, err := program.Graph(GraphOptions{})
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{
		"enemy.distance -> graph", "node -> graph", "count ..> graph", "graph -> count", "count -> größe", "edge -> größe",
		"noise.position, self.position -> seek", "größe -> highest", "seek -> highest", "highest -> digraph",
	}, arrows(dot))
	assert.Equal(t, 1, strings.Count(string(dot), "subgraph cluster"))

	if _, err := exec.LookPath("dot"); err == nil {
		command := exec.Command("dot", "-Tsvg")
		command.Stdin = strings.NewReader(string(dot))
		svg, err := command.CombinedOutput()
		require.NoError(t, err, "%s", svg)
		assert.Contains(t, string(svg), ">größe<")
	}
}

var updateGrammar = flag.Bool("update-grammar", false, "rewrite the lists of words in the editors' grammar")

func TestGrammarKnowsTheCompilersWords(t *testing.T) {
	const path = "../editors/grl.tmLanguage.json"
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	var grammar struct {
		Repository map[string]struct{ Match string }
	}
	require.NoError(t, json.Unmarshal(data, &grammar))

	words := check.Words()
	words["functions"] = slices.DeleteFunc(words["functions"], func(name string) bool { return name == "poll" }) // the tests' own
	words["declarations"], words["reserved"] = syntax.DeclKeywords, syntax.Reserved
	for _, f := range network.Outputs {
		words["outputs"] = append(words["outputs"], f.Name)
	}
	for _, d := range syntax.Parse(check.StockSource("signals"), new(syntax.Problems)).Decls {
		words["signals"] = append(words["signals"], d.Name.Name)
	}
	for rule, want := range words {
		list := regexp.MustCompile(`\\b\(([\w|]+)\)`).FindStringSubmatch(grammar.Repository[rule].Match)
		require.NotNil(t, list, rule)
		want = slices.Compact(slices.Sorted(slices.Values(want)))
		if have := strings.Split(list[1], "|"); !*updateGrammar {
			assert.ElementsMatch(t, want, have, "%s; run go test ./grl -run Grammar -update-grammar", rule)
		} else if !slices.Equal(want, slices.Sorted(slices.Values(have))) {
			data = []byte(strings.Replace(string(data), "("+list[1]+")", "("+strings.Join(want, "|")+")", 1))
			require.NoError(t, os.WriteFile(path, data, 0o600))
		}
	}
}
