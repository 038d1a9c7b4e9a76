package examples

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/perception/geom"
)

// Playing a scenario also checks its own expectations.

func TestTheVehicleFindsTheLamp(t *testing.T) {
	assert.Less(t, scene.PlayFile(t, "braitenberg.yaml").Of("vehicle").Last().From(mgl64.Vec2{19, 6}), 1.0)
}

func TestTheWallFollowerVisitsEveryCornerOfTheMaze(t *testing.T) {
	lines := scene.PlayFile(t, "wall_follower.yaml").Of("robot")
	for _, corner := range []mgl64.Vec2{{0, 0}, {20, 0}, {20, 14}, {0, 14}, {8.5, 14}} {
		nearest := 100.0
		for _, line := range lines {
			nearest = min(nearest, line.From(corner))
		}
		assert.Less(t, nearest, 1.5, "%v", corner)
	}
}

func TestRechargingSubsumesTheLayersBelowIt(t *testing.T) {
	for _, line := range scene.PlayFile(t, "subsumption.yaml").Of("cleaner") {
		if line.Activations["recharge"] > 0 && !assert.Equal(t, "recharge", line.Leader) {
			return
		}
	}
}

func TestTheBoidsFlock(t *testing.T) {
	take := scene.PlayFile(t, "flock.yaml")
	var heading geom.Vec
	for i := range 24 {
		boid := take.Of(fmt.Sprint("boid", i+1)).Last()
		assert.Less(t, boid.From(take.Of("boid1").Last().At()), 16.0)
		heading = heading.Add(geom.Polar(mgl64.DegToRad(boid.Facing)))
	}
	assert.Greater(t, heading.Len()/24, 0.8)
}

func TestTheGuardLooksIntoANoiseAndGoesBackToItsBeat(t *testing.T) {
	leaders := scene.PlayFile(t, "guard.yaml").Of("guard").Leaders()
	assert.Equal(t, []string{"follow_route", "investigate", "stand_ground"}, leaders[:3])
	assert.Equal(t, "follow_route", leaders[len(leaders)-1])
}

func TestTheCommuterTakesTurns(t *testing.T) {
	leaders := scene.PlayFile(t, "arbiter.yaml").Of("commuter").Between(0, 11.9).Leaders()
	assert.Equal(t, []string{"arrive", "go_to", "arrive", "go_to"}, leaders)
}

func TestThePartyReachesTheLowestLevel(t *testing.T) {
	assert.EqualValues(t, 2, scene.PlayFile(t, "dungeon.yaml").Of("party").Last().Facts["level"])
}

func TestTheBossChangesPhaseAndNeverChargesWithoutWindingUp(t *testing.T) {
	leaders := scene.PlayFile(t, "boss.yaml").Of("boss").Leaders()
	fury := slices.Index(leaders, "wind_up")
	assert.Contains(t, leaders[:fury], "shoot")
	assert.NotContains(t, leaders[fury:], "shoot")
	for i, leader := range leaders {
		if leader == "charge" {
			assert.Equal(t, "wind_up", leaders[i-1])
		}
	}
}

func TestTheMedicFetchesTheKitThatIsTheShortestWalkAway(t *testing.T) {
	lines := scene.PlayFile(t, "medic.yaml").Of("medic")
	for deed, place := range map[string]mgl64.Vec2{"take": {19, 3}, "heal": {3, 2}} {
		assert.Less(t, lines[slices.IndexFunc(lines, func(l scene.Line) bool { return l.Does(deed) })].From(place), 1.0, deed)
	}
}
