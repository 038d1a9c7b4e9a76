package grl

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception"
)

func TestAnEnumIsSavedAndExplainedByName(t *testing.T) {
	const body = `
		behavior b {
			state now = calm
			now = if self.hurt then angry else now
			activation: if now == angry then 1 else 0
		}`
	before, after := instance(t, "enum mood { calm, angry }"+body), instance(t, "enum mood { angry, wary, calm }"+body)
	before.Propose(&perception.Percept{Self: perception.Self{Hurt: true}})
	save, err := before.MarshalBinary()
	require.NoError(t, err)
	require.NoError(t, after.UnmarshalBinary(save))
	assert.Equal(t, 1.0, after.Propose(&perception.Percept{}).Activation)

	account, err := watch(t, "enum mood { calm, angry }"+body, ".").WhyNot("b")
	require.NoError(t, err)
	assert.Contains(t, outline(account.Reasons), "now = calm, needs == angry")
}

func TestDeclaredTypesInGo(t *testing.T) {
	const source = `enum mood { calm, wary }
		record pickup { at vec; worth float; how mood }
		input pickups []pickup
		behavior wary(start = wary, patience = 2s in 0s..60s, turn = 10deg, caution = 0.5 in 0..1) { activation: pickups[0].worth }`
	code := compile(t, source)
	for _, text := range []string{
		"\tCalm Mood = iota\n\tMoodWary\n", "type Wary struct", "Pickups []Pickup", "How   Mood `values:\"calm wary\"`", "wiring.Default(&b.Start, MoodWary)",
		"`range:\"0..60\" unit:\"time\"`",
	} {
		assert.Contains(t, code, text)
	}
	var tags []reflect.StructTag
	for _, port := range prepare(t, source).Params() {
		tags = append(tags, port.Tag)
	}
	assert.Equal(t, []reflect.StructTag{`values:"calm wary"`, `range:"0..60" unit:"time"`, `unit:"angle"`, `range:"0..1"`}, tags)

	_, err := Input[[]struct{ Worth float64 }](instance(t, source), "pickups")
	assert.ErrorContains(t, err, "the input pickups is not of type")
}

func TestTypesOfAUsedFileClashWithNoneOfItsOwn(t *testing.T) {
	sources := map[string]string{"lib.grl": "enum mood { calm, wary }", "guard.grl": `use "./lib.grl"; input now mood; behavior b { activation: if now == wary then 1 else 0 }`}
	program, err := LoadWith("guard.grl", func(path string) ([]byte, error) { return []byte(sources[path]), nil })
	require.NoError(t, err)
	code, err := program.Go("main")
	require.NoError(t, err)
	assert.Contains(t, string(code), "GuardCalm GuardMood = iota")
}
