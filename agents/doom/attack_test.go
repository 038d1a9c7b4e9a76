package doom

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/sim2d"
)

// facingOff returns a monster that is ready to fire at a player some way east of it.
func facingOff(t *testing.T, kind string, distance float64, options ...string) (*stage, *actor, *actor) {
	s := hall(t)
	m, p := s.monster(kind, 500, 0, options...), s.player(500+distance, 0)
	m.target, m.delay = p.id, 0
	return s, m, p
}

func TestD29TheReactionDelay(t *testing.T) {
	firstAttack := func(kind string, distance float64, options ...string) int {
		s := hall(t)
		m := s.monster(kind, 500, 0, append(options, "awake", "fast")...)
		s.player(500+distance, 0)
		return s.untilState(m, attacking) - 1
	}
	assert.Equal(t, 28, firstAttack("zombieman", 150))
	assert.Equal(t, 0, firstAttack("zombieman", 150, "nightmare"))
	assert.Equal(t, 0, firstAttack("imp", 50))
	assert.Equal(t, []int{8, 9}, []int{firstAttack("zombieman", 150, "article"), firstAttack("imp", 50, "article")})
}

func TestD30ATurnIsSpentOnOneThing(t *testing.T) {
	s, m, _ := facingOff(t, "imp", 50)
	s.d.takeTurn(m)
	assert.True(t, m.state == attacking && m.inMelee)
	s.run(21)
	assert.Equal(t, point(500, 0), m.at)

	s, m, _ = facingOff(t, "zombieman", 150)
	m.counter = 1
	s.d.takeTurn(m)
	assert.True(t, m.state == chasing && m.at.X == 508)
	s.d.takeTurn(m)
	assert.True(t, m.state == attacking && m.at.X == 508)
}

func TestD31TheChanceOfFiring(t *testing.T) {
	chance := func(kind string, distance float64, options ...string) float64 {
		s, m, p := facingOff(t, kind, distance, options...)
		s.TakeNotes(false)
		fired := 0.0
		for range 256 * 40 {
			if s.d.wantsToFire(m, p) {
				fired++
			}
		}
		return fired / 40
	}
	for kind, want := range map[string][]float64{
		"imp": {192, 56, 56}, "revenant": {0, 138, 56}, "arch_vile": {256, 148, 56}, "lost_soul": {256, 202, 56}, "cyberdemon": {256, 202, 96}, "mancubus": {256, 148, 56},
	} {
		assert.InDeltaSlice(t, want, []float64{chance(kind, 128), chance(kind, 300), chance(kind, 1024)}, 4, kind)
	}
	assert.True(t, chance("revenant", 259) == 0 && chance("revenant", 260) > 0 && chance("arch_vile", 1088) > 0 && chance("arch_vile", 1089) == 0)
	assert.True(t, chance("revenant", 195, "article") == 0 && chance("revenant", 196, "article") > 0)
	assert.True(t, chance("arch_vile", 896, "article") > 0 && chance("arch_vile", 897, "article") == 0)

	s, m, p := facingOff(t, "revenant", 100)
	m.provoked, m.delay = true, 5
	assert.Equal(t, []bool{true, false}, []bool{s.d.wantsToFire(m, p), s.d.wantsToFire(m, p)})
}

func TestD32MeleeReach(t *testing.T) {
	reaches := func(distance float64, options ...string) bool {
		s, m, p := facingOff(t, "demon", distance, options...)
		return s.d.wantsMelee(m, p)
	}
	assert.Equal(t, []bool{true, false, true, false}, []bool{reaches(59), reaches(60), reaches(63, "article"), reaches(64, "article")})
	for kind, projectiles := range map[string]int{"demon": 0, "imp": 1} {
		s, m, p := facingOff(t, kind, 50)
		s.attack(m, p, true)
		s.moveTo(p, 900, 0)
		s.run(16)
		assert.True(t, s.damage(p) == 0 && len(s.d.projectiles) == projectiles, kind)
	}
	s, m, p := facingOff(t, "cacodemon", 50)
	s.attack(m, p, false)
	s.run(10)
	assert.True(t, s.damage(p) > 0 && math.Mod(s.damage(p), 10) == 0 && !s.Shots()[0].Projectile)
}

func TestD33ARangedAttackIsFollowedByAStep(t *testing.T) {
	s, m, _ := facingOff(t, "zombieman", 150)
	s.d.takeTurn(m)
	assert.Equal(t, 26, s.untilState(m, chasing))
	assert.Equal(t, 508.0, m.at.X)
}

func TestD34FastMode(t *testing.T) {
	s, m, _ := facingOff(t, "imp", 400, "fast")
	m.counter, m.provoked = 9, true
	s.d.takeTurn(m)
	assert.Equal(t, 22, s.untilState(m, chasing))
	assert.Equal(t, []float64{500, 20}, []float64{m.at.X, s.d.projectiles[0].velocity.X})

	s, m, p := facingOff(t, "demon", 50, "fast")
	s.d.takeTurn(m)
	assert.Equal(t, 8, s.until(func() bool { return s.damage(p) > 0 }))
	assert.Equal(t, 4, s.until(func() bool { return m.clock == 0 }), "the rest of the bite")
	for s.tough(m); m.state != flinching; {
		s.Damage(m.id, sim2d.Nobody, 1)
	}
	assert.Equal(t, 2, m.timer)
}

func TestD35OnNightmareTheDeadReturn(t *testing.T) {
	s := hall(t)
	m, soul, mortal := s.monster("imp", 100, 0, "nightmare"), s.monster("lost_soul", 300, 0, "nightmare"), s.monster("imp", 400, 0)
	s.moveTo(m, 200, 0)
	m.cause = byNoise
	for _, victim := range []*actor{m, soul, mortal} {
		s.Damage(victim.id, sim2d.Nobody, 100)
	}
	assert.GreaterOrEqual(t, s.untilState(m, idle), 420)
	assert.Equal(t, []any{byNoise, point(100, 0), 18, 60.0, 1}, []any{m.cause, m.at, m.delay, s.Agents()[m.id].Health, s.Tick() % 32})
	s.TakeNotes(false)
	s.run(20_000)
	assert.True(t, soul.dead && mortal.dead)
}

func TestD36Bullets(t *testing.T) {
	hits := func(distance float64, floor int) float64 {
		s := rooms(t, room{length: 150}, room{length: 4000, floor: floor, ceiling: 1000})
		m, p := s.monster("zombieman", 100, 0), s.player(100+distance, 0)
		s.d.shoot(m, 4000)
		if hits := float64(s.d.stats(m).Hits); hits > 0 {
			assert.InDelta(t, 9, s.damage(p)/hits, 1)
		}
		return float64(s.d.stats(m).Hits) / 4000
	}
	assert.InDelta(t, 0.372, hits(200, 0), 0.04, "4.8 degrees to either side of a triangle of 22.4")
	assert.InDelta(t, 0.372, hits(200, 50), 0.04, "it aims up")
	assert.NotZero(t, hits(2040, 0))
	assert.Zero(t, hits(2050, 0))
	assert.Zero(t, hits(80, 90), "too steep")
}

func TestD37Projectiles(t *testing.T) {
	s := rooms(t, room{length: 550}, room{length: 1000, floor: 20, flags: 1})
	m, p := freeze(s.monster("imp", 100, 0)), s.player(600, 0)
	s.d.launch(m, p, 0)
	assert.InDeltaSlice(t, []float64{105, 32.2, 0.4}, []float64{s.d.projectiles[0].at.X, s.d.projectiles[0].feet, s.d.projectiles[0].climb}, 1e-9)
	assert.Equal(t, 48, s.until(func() bool { return s.damage(p) > 0 }))

	s.d.launch(m, p, 0)
	s.moveTo(p, 600, 100)
	s.until(func() bool { return len(s.AppendProjectiles(nil)) == 0 })
	assert.Equal(t, []any{sim2d.Nobody, 2, 1}, []any{s.Shots()[0].Victim, s.d.stats(m).Shots, s.d.stats(m).Hits})
	assert.InDelta(t, 1540, s.Shots()[0].To[0], 10)

	s.d.launch(m, s.monster("spectre", 400, 0), 0)
	assert.NotZero(t, s.d.projectiles[0].velocity.Y)
}

func TestD38BlastsAndBarrels(t *testing.T) {
	s := rooms(t, room{length: 520}, room{length: 8, shut: true}, room{length: 200})
	barrel, near, cyber, beyond := s.monster("barrel", 500, 0), s.monster("baron", 400, 30), s.monster("cyberdemon", 450, -90), s.monster("imp", 560, 0)
	first, second := s.player(100, 0), s.player(100, 100)
	s.Damage(barrel.id, first.id, 10)
	s.Damage(barrel.id, second.id, 10)
	assert.Equal(t, 15, s.until(func() bool { return s.damage(near) > 0 }))
	assert.Equal(t, []float64{128 - 76, 0, 0}, []float64{s.damage(near), s.damage(cyber), s.damage(beyond)})
	assert.Equal(t, first.id, near.target)
}

func TestD39SustainedFire(t *testing.T) {
	for kind, shots := range map[string]int{"chaingunner": 2 * 21, "ss_guard": 2*7 + 1, "arachnotron": 20, "spiderdemon": 2 * 3 * 20} {
		s, m, p := facingOff(t, kind, 400)
		s.attack(m, p, false)
		s.run(195)
		assert.Equal(t, shots, s.d.stats(m).Shots, kind)
		s.Remove(p.id)
		s.until(func() bool { return m.state != attacking })
		assert.Equal(t, kind == "arachnotron", m.state == chasing && m.timer == 20)
	}
}

func TestD40ALostSoulChargesOnce(t *testing.T) {
	s, m, _ := facingOff(t, "lost_soul", -400)
	victim := freeze(s.monster("baron", 900, 0))
	s.attack(m, victim, false)
	s.run(15)
	assert.Equal(t, 600.0, m.at.X)
	s.untilState(m, idle)
	assert.True(t, s.damage(victim) > 0 && m.target == sim2d.Nobody && m.feet > 0)

	s, m, p := facingOff(t, "lost_soul", 400)
	s.attack(m, p, false)
	s.run(15)
	s.Damage(m.id, p.id, 4)
	assert.True(t, m.charging && m.velocity == point(-1, 0))
}

func TestD41APainElementalReleasesSouls(t *testing.T) {
	s, m, p := facingOff(t, "pain_elemental", 2000)
	s.d.release(m, compass[east])
	soul := s.d.monsters[1]
	assert.Equal(t, []any{point(574.5, 0), 8.0, true, p.id}, []any{soul.at, soul.feet, soul.charging, soul.target})
	s.d.release(m, compass[east])
	assert.Len(t, s.d.monsters, 2, "no room")

	s.run(fallTime + 1)
	s.Damage(m.id, p.id, 400)
	assert.Equal(t, 32, s.until(func() bool { return len(s.d.monsters) == 5 }))
	for i := range 17 {
		s.monster("lost_soul", 3000+40*float64(i), 0)
	}
	s.d.release(m, compass[southWest])
	assert.Len(t, s.d.monsters, 22)
}

func TestD41ASoulThatDoesNotFitDiesAndIsInTheWayUntilItHasFallen(t *testing.T) {
	s, m, p := facingOff(t, "pain_elemental", 90)
	s.d.release(freeze(m), compass[east])
	s.moveTo(p, 3000, 0)
	imp := freeze(s.monster("imp", 574, 40))
	assert.Len(t, s.Agents(), 3)
	assert.Equal(t, fallTime+1, s.until(func() bool { return s.steps(imp, south) }))
}

func TestD42AnArchVilesFlame(t *testing.T) {
	s, m, _ := facingOff(t, "arch_vile", -400)
	victim := freeze(s.monster("demon", 900, 0))
	s.attack(m, victim, false)
	assert.Equal(t, 66, s.until(func() bool { return s.damage(victim) > 0 }))
	assert.Equal(t, []float64{20 + 70, 2.5}, []float64{s.damage(victim), victim.feet})

	s = rooms(t, room{length: 200}, room{length: 8, shut: true}, room{length: 200})
	p := s.player(300, 0)
	s.attack(s.monster("arch_vile", 100, 0), p, false)
	s.run(90)
	assert.Zero(t, s.damage(p))
}

func TestD42AnArchVileIsHurtByItsOwnBlast(t *testing.T) {
	s, m, p := facingOff(t, "arch_vile", 100)
	s.d.burn(m, p)
	assert.Equal(t, []any{70.0 - (100 - 24 - 20), p.id}, []any{s.damage(m), m.target})
}

func TestD43AnArchVileRaisesTheDead(t *testing.T) {
	for kind, rises := range map[string]bool{"imp": true, "cyberdemon": false} {
		s := hall(t)
		corpse, p := s.monster(kind, 300, 0), s.player(4000, 0)
		s.Damage(corpse.id, p.id, 4000)
		s.run(settleTime)
		vile := s.monster("arch_vile", 100, 0, "awake")
		s.until(func() bool { return vile.state == reviving || vile.at.X > 400 })
		require.Equal(t, rises, !s.d.body(corpse).Dead)
		if rises {
			assert.Equal(t, 30, s.untilState(vile, chasing))
			assert.Equal(t, 4, s.untilState(corpse, chasing))
			assert.Equal(t, []any{p.id, 60.0}, []any{corpse.target, s.Agents()[corpse.id].Health})
		}
	}
}

func TestD44HalfOfARevenantsMissilesHome(t *testing.T) {
	s, m, p := facingOff(t, "revenant", 600)
	for range 400 {
		s.d.launch(freeze(m), p, 0)
	}
	assert.Equal(t, 48.0, s.d.projectiles[0].feet)
	s.moveTo(p, 1000, 300)
	s.run(150)
	assert.InDelta(t, 200, s.d.stats(m).Hits, 30)

	missile := projectile{velocity: point(10, 0)}
	missile.home(&actor{at: point(0, 500)}, 10)
	assert.InDeltaSlice(t, []float64{radians(16.875), 0.125}, []float64{missile.velocity.Angle(), missile.climb}, 1e-9)
}

func TestD45AMancubussVolleys(t *testing.T) {
	s, m, p := facingOff(t, "mancubus", 3000)
	s.attack(m, p, false)
	s.run(60)
	var degrees []float64
	for _, missile := range s.d.projectiles {
		degrees = append(degrees, missile.velocity.Angle()*180/math.Pi)
	}
	require.Len(t, degrees, 6)
	assert.InDeltaSlice(t, []float64{0, 11.25, 0, -22.5, -5.625, 5.625}, degrees, 1e-6)
}
