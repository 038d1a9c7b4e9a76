package doom

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/sim2d"
)

func TestD1AMonsterStartsIdleAndLooksOnceAPeriod(t *testing.T) {
	assert.Equal(t, []heading{east, northEast, north, southEast, west}, []heading{
		headingAt(radians(44)), headingAt(radians(45)), headingAt(radians(134)), headingAt(radians(-1)), headingAt(-math.Pi)})
	s, firstLooks := hall(t), map[int]bool{}
	for i := range 80 {
		m := s.monster("cacodemon", 50*float64(i+1), 0)
		assert.Equal(t, []any{idle, sim2d.Nobody, 0.0}, []any{m.state, m.target, m.feet})
		firstLooks[m.timer] = true
	}
	assert.True(t, len(firstLooks) == 10 && firstLooks[1] && firstLooks[10])
	s.run(100)
	assert.Equal(t, 800, s.noted("D3: sees no player"))
	assert.Zero(t, s.Agents()[0].Stats.Distance)
}

func TestD2SightGoesFromTheEyeThroughEveryOpening(t *testing.T) {
	for sill, seen := range map[int]bool{48: true, 50: false} { // the line from an eye at 42 to a head at 56 is at 49 there
		s := rooms(t, room{length: 2100}, room{length: 2, floor: sill, flags: wad.Impassable}, room{length: 2200})
		m, p := s.monster("imp", 100, 0), s.player(4100, 0)
		s.monster("baron", 200, 0)
		assert.Equal(t, seen, s.d.sees(m, p))
	}
}

func TestD3WakingBySightOrNearness(t *testing.T) {
	for at, want := range map[[2]float64]cause{{3000, 0}: bySight, {500, 300}: bySight, {499, 300}: never, {436, 0}: byNearness, {435, 0}: never, {456, 44}: never} {
		s := hall(t)
		m := s.monster("imp", 500, 0)
		s.player(at[0], at[1])
		s.run(10)
		assert.Equal(t, want, m.cause, at)
	}
	s := hall(t)
	m, other := s.monster("imp", 500, 0), s.monster("demon", 600, 0)
	s.d.body(other).Team = 3
	s.run(20)
	assert.Equal(t, idle, m.state, "monsters never look for monsters")
}

func TestD4NoiseCrossesOneBlockingLineAndNoShutDoor(t *testing.T) {
	muffled := room{length: 100, flags: wad.BlocksSound}
	s := rooms(t, room{length: 100}, room{length: 10, shut: true}, room{length: 100}, room{length: 100, ceiling: 1}, muffled, room{length: 100}, muffled)
	p := s.player(150, 0)
	s.monster("imp", 50, 0)
	s.noise(p)
	assert.Equal(t, []int{-1, -1, p.id, p.id, p.id, p.id, -1}, s.d.heard)

	s = hall(t)
	s.attack(s.monster("zombieman", 100, 0), s.player(500, 0), false)
	s.run(20)
	assert.Equal(t, []int{-1}, s.d.heard, "a monster's gun wakes nobody")
}

func TestD5ASectorRemembersANoiseWhichOutranksSight(t *testing.T) {
	s := hall(t)
	m, loud := freeze(s.monster("imp", 1000, 0)), s.player(100, 0)
	s.player(1200, 0)
	s.noise(loud)
	s.run(1000)
	s.d.look(m)
	assert.Equal(t, []any{byNoise, loud.id}, []any{m.cause, m.target})
}

func TestD6AnAmbusherMustSeeTheNoisemaker(t *testing.T) {
	s := rooms(t, room{length: 200}, room{length: 10, ceiling: 4}, room{length: 800})
	m, p := s.monster("imp", 900, 0, "ambush"), s.player(100, 0)
	s.noise(p)
	s.run(30)
	assert.Equal(t, idle, m.state)
	s.moveTo(p, 300, 0)
	s.run(10)
	assert.True(t, m.cause == byNoise && m.ambush)
	s.untilState(m, attacking)
	assert.False(t, m.ambush)
}

func TestD7DamageWakes(t *testing.T) {
	for _, kind := range []string{"lost_soul", "arch_vile"} { // the one always flinches, and the other hardly ever
		s := hall(t)
		m, p := s.monster(kind, 1000, 0), s.player(100, 0)
		s.Damage(m.id, p.id, 1)
		s.run(10)
		assert.Equal(t, []any{byDamage, p.id}, []any{m.cause, m.target})
		assert.NotEqual(t, idle, m.state)
	}
}

func TestD8OnlyAnotherPlayerInSightEndsAChase(t *testing.T) {
	s := rooms(t, room{length: 200}, room{length: 10, shut: true}, room{length: 800})
	m, hidden := s.monster("demon", 900, 0, "awake"), s.player(100, 0)
	s.run(500)
	assert.Equal(t, []any{chasing, hidden.id}, []any{m.state, m.target})
	seen := s.player(950, 0)
	s.run(2)
	assert.Equal(t, seen.id, m.target)
}

func TestD9Retaliation(t *testing.T) {
	s := hall(t)
	m, other, p := s.monster("baron", 100, 0, "awake"), s.monster("imp", 100, 300), s.player(4000, 0)
	s.run(1)
	s.Damage(m.id, m.id, 1)
	s.Damage(m.id, sim2d.Nobody, 1)
	assert.Equal(t, p.id, m.target)
	s.Damage(m.id, other.id, 1)
	assert.Equal(t, other.id, m.target)
}

func TestD10TheThresholdHoldsATargetForAHundredTurns(t *testing.T) {
	s := hall(t)
	m, other, p := s.monster("demon", 100, 0), s.monster("imp", 100, 300), s.player(4000, 0)
	freeze(other)
	s.Damage(m.id, p.id, 1)
	assert.Equal(t, 100, m.threshold)
	s.until(func() bool { return m.threshold == 99 })
	assert.Equal(t, 2*98, s.until(func() bool { return m.threshold == 1 }))
	s.Damage(m.id, other.id, 1)
	assert.Equal(t, []int{p.id, 1}, []int{m.target, m.threshold})
	s.until(func() bool { return m.threshold == 0 })
	s.Damage(m.id, other.id, 1)
	assert.Equal(t, []int{other.id, 100}, []int{m.target, m.threshold})
}

func TestD11AnArchVileTurnsAtOnceAndIsNeverATarget(t *testing.T) {
	s := hall(t)
	vile, imp, p := s.monster("arch_vile", 100, 0), s.monster("imp", 100, 300), s.player(4000, 0)
	s.Damage(vile.id, p.id, 1)
	s.Damage(vile.id, imp.id, 1)
	s.Damage(imp.id, vile.id, 1)
	assert.Equal(t, []int{imp.id, sim2d.Nobody}, []int{vile.target, imp.target})
}

func TestD11ALostSoulTakesTheBlameFromItsElemental(t *testing.T) {
	s := hall(t)
	m, victim := s.monster("pain_elemental", 100, 0), freeze(s.monster("baron", 500, 0))
	s.attack(m, victim, false)
	s.until(func() bool { return s.damage(victim) > 0 })
	assert.Equal(t, "pain_elemental0_soul1", s.d.name(victim.target))
}

func TestD12WithItsTargetGoneItTakesAPlayerInSightOrGoesIdle(t *testing.T) {
	s := hall(t)
	m, other, p := s.monster("demon", 1000, 0), freeze(s.monster("imp", 2000, 0)), s.player(100, 0)
	s.Damage(m.id, other.id, 1)
	s.Remove(other.id)
	s.run(8)
	assert.Equal(t, []int{p.id, 0}, []int{m.target, m.threshold})
	s.Remove(p.id)
	s.run(3)
	assert.Equal(t, idle, m.state)
}

func TestD13AProjectileSparesItsShootersKind(t *testing.T) {
	for pair, hurts := range map[[2]string]bool{{"imp", "imp"}: false, {"baron", "hell_knight"}: false, {"imp", "demon"}: true, {"shotgun_guy", "shotgun_guy"}: true} {
		s := hall(t)
		m, between, p := s.monster(pair[0], 100, 0), freeze(s.monster(pair[1], 200, 0)), s.player(400, 0)
		s.attack(m, p, false)
		s.run(30)
		assert.Equal(t, hurts, s.damage(between) > 0, pair)
		assert.Empty(t, s.d.projectiles)
	}
}

func TestD14AFlinchCancelsAnAttackAndProvokes(t *testing.T) {
	s := hall(t)
	m, p, flinches := s.tough(s.monster("cacodemon", 100, 0)), s.player(4000, 0), 0
	for range 2000 {
		s.attack(m, p, false)
		if s.Damage(m.id, sim2d.Nobody, 1); m.state == flinching {
			flinches++
			assert.Equal(t, 12, m.timer)
		}
	}
	assert.InDelta(t, 1000, flinches, 70)
	assert.True(t, m.provoked && m.delay == 0)
}

func TestD15KnockBack(t *testing.T) {
	s := hall(t)
	m, vile := s.monster("baron", 500, 0), freeze(s.monster("arch_vile", 100, 0))
	s.Damage(m.id, vile.id, 80)
	assert.Equal(t, point(1, 0), m.velocity)
	s.run(60)
	assert.Zero(t, m.velocity)
	assert.InDelta(t, 500+32.0/3, m.at.X, 0.7, "1 + 29/32 + ..., less the tail")

	m.velocity = point(0, 1000)
	s.run(1)
	assert.Equal(t, 30.0, m.at.Y)
	s.moveTo(m, 500, 480)
	m.velocity = point(0, 30)
	s.run(1)
	assert.True(t, m.velocity.Y == 0 && m.at.Y == 480, "a wall ends it")

	m.climb = 10
	assert.Equal(t, 21, s.until(func() bool { return m.feet == 55 })+s.until(func() bool { return m.feet == 0 }))
}
