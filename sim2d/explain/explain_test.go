package explain_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/agents/scene"
	tell "github.com/skulk-go/skulk/inspect/explain"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/explain"
	"github.com/skulk-go/skulk/sim2d/record"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func demo(t *testing.T) *scenario.Run {
	s, err := scenario.Demo()
	require.NoError(t, err)
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	return run
}

func hash(t *testing.T, run *scenario.Run) string {
	sum, err := run.World.Hash()
	require.NoError(t, err)
	return sum
}

func TestEveryTickOfTheDemoIsAccountedForAndNothingChanges(t *testing.T) {
	plain, watched := demo(t), demo(t)
	require.NoError(t, plain.Play(t.Context()))

	f, err := explain.Follow(watched.World)
	require.NoError(t, err)
	var log strings.Builder
	var changes int
	last := make([]sim2d.Agent, len(watched.World.Agents()))
	require.NoError(t, watched.Play(t.Context(), f.Observe, f.Log(&log), func(w *sim2d.World) error {
		for id, agent := range w.Agents() {
			report, err := f.Why(agent.Name, "")
			require.NoError(t, err)
			require.False(t, report.Opaque, "%s on tick %d", agent.Name, w.Tick())
			require.Equal(t, agent.Explanation.Leader, report.Leader)
			require.ElementsMatch(t, agent.Action.AppendNames(nil), report.Actions)
			var rebuilt mgl64.Vec2
			for _, b := range report.Behaviors {
				rebuilt = rebuilt.Add(b.Vector.Mul(b.Share))
			}
			require.InDeltaSlice(t, report.Vector[:], rebuilt[:], 1e-12)
			if agent.Explanation.Leader != last[id].Explanation.Leader || agent.Action != last[id].Action {
				changes++
			}
			last[id] = agent
		}
		return nil
	}))
	assert.Equal(t, hash(t, plain), hash(t, watched))

	entries := 0
	for line := range strings.Lines(log.String()) {
		if line[0] != ' ' {
			entries++
		}
	}
	assert.Equal(t, changes, entries, "one entry for each change")
	assert.Contains(t, log.String(), "hunter: jump_out takes over from hide")
}

func TestARecordingGivesTheReportThatTheRunDid(t *testing.T) {
	run := demo(t)
	var file bytes.Buffer
	writer, err := record.NewWriter(&file, run)
	require.NoError(t, err)
	f, err := explain.Follow(run.World, "hunter")
	require.NoError(t, err)
	live := map[int]string{}
	require.NoError(t, run.Play(t.Context(), writer.Observe, f.Observe, func(w *sim2d.World) error {
		if w.Tick()%300 == 1 {
			report, err := f.Why("hunter", "run_for_cover")
			require.NoError(t, err)
			live[w.Tick()] = report.Full()
		}
		return nil
	}))
	require.NoError(t, writer.Close())
	_, err = f.Why("player", "")
	require.EqualError(t, err, "player is not being followed")

	recording, err := record.Read("demo.skr", bytes.NewReader(file.Bytes()))
	require.NoError(t, err)
	replay, err := recording.Replay(agents.Roster(), 1)
	require.NoError(t, err)
	for _, tick := range []int{1501, 1, 901, 301} {
		report, err := explain.At(t.Context(), replay, tick, "hunter", "run_for_cover")
		require.NoError(t, err)
		assert.Equal(t, live[tick], report.Full())
		assert.Nil(t, replay.Difference)
	}

	stored, err := recording.Playback()
	require.NoError(t, err)
	report, err := explain.At(t.Context(), stored, 301, "hunter", "")
	require.NoError(t, err)
	assert.True(t, report.Opaque)
	assert.Contains(t, live[301], "tick 301: "+report.Leader+"\n")
}

func TestAnAgentThatRestsIsExplainedByItsLatestTurn(t *testing.T) {
	run := scene.Start(t, `
level: {size: [40, 30], walls: [{box: [10, 10, 14, 12]}]}
duration: 30s
rate: 10
schedule: {around: sentry, near: 1, longest: 14s}
agents: [{kind: sentry, at: [2, 2], armed: false}, {kind: skaarj, at: [25, 20], facing: 200, speed: 0.1}]`)
	var file bytes.Buffer
	writer, err := record.NewWriter(&file, run)
	require.NoError(t, err)
	f, err := explain.Follow(run.World)
	require.NoError(t, err)
	report, err := f.Why("skaarj", "")
	require.NoError(t, err, "before the first tick")

	var turn, stalest *explain.Report
	require.NoError(t, run.Play(t.Context(), writer.Observe, f.Observe, func(w *sim2d.World) error {
		report, err = f.Why("skaarj", "jump_out")
		switch {
		case !w.Rested(1):
			turn = report
		case turn == nil:
			require.Contains(t, report.String(), "has given it no turn")
		default:
			require.Equal(t, []any{turn.Time, turn.Sensed, turn.Account.Full()}, []any{report.Turn, report.Sensed, report.Account.Full()})
			if report.Time-report.Turn > tell.Hindsight+1 {
				stalest = report
			}
		}
		return err
	}))
	require.NoError(t, writer.Close())
	require.Contains(t, stalest.String(), "Why not jump_out")

	recording, err := record.Read("far.skr", bytes.NewReader(file.Bytes()))
	require.NoError(t, err)
	replay, err := recording.Replay(agents.Roster(), 1)
	require.NoError(t, err)
	report, err = explain.At(t.Context(), replay, stalest.Tick, "skaarj", "jump_out")
	require.NoError(t, err)
	assert.Equal(t, stalest.Full(), report.Full())
}

func TestAThingWithNoBehaviorsGetsNoTable(t *testing.T) {
	run := scene.Start(t, "{level: {size: [9, 9]}, duration: 0.1s, agents: [{name: keg, kind: doom/barrel}]}")
	f, err := explain.Follow(run.World)
	require.NoError(t, err)
	require.NoError(t, run.Play(t.Context(), f.Observe))
	report, err := f.Why("keg", "")
	require.NoError(t, err)
	assert.Equal(t, "keg (doom/barrel) at 0.1s, tick 6\nIt has decided nothing.\n", report.String())
}
