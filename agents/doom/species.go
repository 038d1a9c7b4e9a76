package doom

import "math"

// species is a row of the table of types. Lengths are in map units, times in tics and chances out of 256.
type species struct {
	name   string
	things []int
	traits traits

	health, radius, height, mass float64

	step                 float64
	turn, look           int // tics between two of each
	pause                int // before its first turn, and after a burst (D39)
	painChance, painTime int
	riseTime             int // 0 if it cannot be raised

	blow       roll    // what it does in reach
	melee      *attack // nil if reach alone starts no attack
	ranged     *attack
	reluctance reluctance
}

type traits uint8

const (
	flies      traits = 1 << iota
	hasty             // its times are halved in fast mode (D34)
	shadowy           // partly invisible (D37)
	blastProof        // D38
	raisesDead        // and is never a target (D11, D43)
	explodes          // a barrel
	inert             // it never looks, moves or attacks
)

func (s *species) is(t traits) bool { return s != nil && s.traits&t != 0 }

// roll is damage of times × (1 to sides).
type roll struct{ times, sides int }

// attack is a sequence of tics, counted from the turn that starts it.
type attack struct {
	weapon  weapon
	strikes []int
	length  int // 0 if something else ends it

	// Sustained fire (D39) checks its target on one tic, unless it skips that, and then goes back by a period.
	check, skipChance, period int

	bullets int
	missile *missile
	orClaws bool         // in place of the missile, if the target is in reach
	volleys [][2]float64 // the degrees by which each strike's two missiles miss (D45)
}

type weapon uint8

const (
	claws weapon = iota
	gun
	thrower
	ram
	brood
	flame
)

type missile struct {
	damage           roll
	speed, fastSpeed float64
	radius           float64
	lift             float64 // above the usual height
	blast            float64
	homes            bool
}

// reluctance is a row of D31's table: a monster fires on a draw of at least (distance - from) / per, up to most.
type reluctance struct {
	from, per, most int
	limits          [2]span // by the engine, and by the article
}

// span is the distances at which it will fire; a far of 0 is no limit.
type span struct{ near, far int }

var (
	usual   = reluctance{from: 192, per: 1, most: 200}
	clawed  = reluctance{from: 64, per: 1, most: 200}
	eager   = reluctance{from: 192, per: 2, most: 200}
	bite    = &attack{weapon: claws, strikes: []int{16}, length: 24}
	impBall = &attack{weapon: thrower, orClaws: true, strikes: []int{16}, length: 22, missile: &missile{damage: roll{3, 8}, speed: 10, fastSpeed: 20, radius: 6}}
	acid    = &attack{weapon: thrower, orClaws: true, strikes: []int{16}, length: 24, missile: &missile{damage: roll{8, 8}, speed: 15, fastSpeed: 20, radius: 6}}

	lostSoul = &species{
		name: "lost_soul", things: []int{3006}, traits: flies, health: 100, radius: 16, height: 56, mass: 50,
		step: 8, turn: 6, look: 10, painChance: 256, painTime: 6,
		blow: roll{3, 8}, reluctance: eager, ranged: &attack{weapon: ram, strikes: []int{10}},
	}
)

var bestiary = []*species{
	{
		name: "zombieman", things: []int{3004}, health: 20, radius: 20, height: 56, mass: 100,
		step: 8, turn: 4, look: 10, painChance: 200, painTime: 6, riseTime: 20,
		reluctance: usual, ranged: &attack{weapon: gun, bullets: 1, strikes: []int{10}, length: 26},
	}, {
		name: "shotgun_guy", things: []int{9}, health: 30, radius: 20, height: 56, mass: 100,
		step: 8, turn: 3, look: 10, painChance: 170, painTime: 6, riseTime: 25,
		reluctance: usual, ranged: &attack{weapon: gun, bullets: 3, strikes: []int{10}, length: 30},
	}, {
		name: "chaingunner", things: []int{65}, health: 70, radius: 20, height: 56, mass: 100,
		step: 8, turn: 3, look: 10, painChance: 170, painTime: 6, riseTime: 35,
		reluctance: usual, ranged: &attack{weapon: gun, bullets: 1, strikes: []int{10, 14}, check: 18, skipChance: 40, period: 9},
	}, {
		name: "ss_guard", things: []int{84}, health: 50, radius: 20, height: 56, mass: 100,
		step: 8, turn: 3, look: 10, painChance: 170, painTime: 6, riseTime: 25,
		reluctance: usual, ranged: &attack{weapon: gun, bullets: 1, strikes: []int{20, 30}, check: 34, skipChance: 40, period: 25},
	}, {
		name: "imp", things: []int{3001}, health: 60, radius: 20, height: 56, mass: 100,
		step: 8, turn: 3, look: 10, painChance: 200, painTime: 4, riseTime: 34,
		blow: roll{3, 8}, melee: impBall, reluctance: clawed, ranged: impBall,
	}, {
		name: "demon", things: []int{3002}, traits: hasty, health: 150, radius: 30, height: 56, mass: 400,
		step: 10, turn: 2, look: 10, painChance: 180, painTime: 4, riseTime: 30,
		blow: roll{4, 10}, melee: bite,
	}, {
		name: "spectre", things: []int{58}, traits: hasty | shadowy, health: 150, radius: 30, height: 56, mass: 400,
		step: 10, turn: 2, look: 10, painChance: 180, painTime: 4, riseTime: 30,
		blow: roll{4, 10}, melee: bite,
	},
	lostSoul,
	{
		name: "cacodemon", things: []int{3005}, traits: flies, health: 400, radius: 31, height: 56, mass: 400,
		step: 8, turn: 3, look: 10, painChance: 128, painTime: 12, riseTime: 48,
		blow: roll{10, 6}, reluctance: usual,
		ranged: &attack{weapon: thrower, orClaws: true, strikes: []int{10}, length: 15, missile: &missile{damage: roll{5, 8}, speed: 10, fastSpeed: 20, radius: 6}},
	}, {
		name: "hell_knight", things: []int{69}, health: 500, radius: 24, height: 64, mass: 1000,
		step: 8, turn: 3, look: 10, painChance: 50, painTime: 4, riseTime: 56,
		blow: roll{10, 8}, melee: acid, reluctance: clawed, ranged: acid,
	}, {
		name: "baron", things: []int{3003}, health: 1000, radius: 24, height: 64, mass: 1000,
		step: 8, turn: 3, look: 10, painChance: 50, painTime: 4, riseTime: 56,
		blow: roll{10, 8}, melee: acid, reluctance: clawed, ranged: acid,
	}, {
		name: "arachnotron", things: []int{68}, health: 500, radius: 64, height: 64, mass: 600,
		step: 12, turn: 3, look: 10, pause: 20, painChance: 128, painTime: 6, riseTime: 35,
		reluctance: usual,
		ranged:     &attack{weapon: thrower, strikes: []int{20}, check: 28, skipChance: 10, period: 9, missile: &missile{damage: roll{5, 8}, speed: 25, radius: 13}},
	}, {
		name: "pain_elemental", things: []int{71}, traits: flies, health: 400, radius: 31, height: 56, mass: 400,
		step: 8, turn: 3, look: 10, painChance: 128, painTime: 12,
		reluctance: usual, ranged: &attack{weapon: brood, strikes: []int{15}, length: 15},
	}, {
		name: "revenant", things: []int{66}, health: 300, radius: 20, height: 56, mass: 500,
		step: 10, turn: 2, look: 10, painChance: 100, painTime: 10, riseTime: 30,
		blow: roll{6, 10}, melee: &attack{weapon: claws, strikes: []int{12}, length: 18},
		reluctance: reluctance{from: 64, per: 2, most: 200, limits: [2]span{{near: 260}, {near: 196}}},
		ranged:     &attack{weapon: thrower, strikes: []int{10}, length: 30, missile: &missile{damage: roll{10, 8}, speed: 10, radius: 11, lift: 16, homes: true}},
	}, {
		name: "mancubus", things: []int{67}, health: 600, radius: 48, height: 64, mass: 1000,
		step: 8, turn: 4, look: 15, painChance: 80, painTime: 6, riseTime: 40,
		reluctance: usual,
		ranged: &attack{weapon: thrower, strikes: []int{20, 40, 60}, length: 80, missile: &missile{damage: roll{8, 8}, speed: 20, radius: 6},
			volleys: [][2]float64{{0, 11.25}, {0, -22.5}, {-5.625, 5.625}}},
	}, {
		name: "arch_vile", things: []int{64}, traits: raisesDead, health: 700, radius: 20, height: 56, mass: 500,
		step: 15, turn: 2, look: 10, painChance: 10, painTime: 10,
		reluctance: reluctance{from: 192, per: 1, most: 200, limits: [2]span{{far: 1088}, {far: 896}}},
		ranged:     &attack{weapon: flame, strikes: []int{66}, length: 94},
	}, {
		name: "spiderdemon", things: []int{7}, traits: blastProof, health: 3000, radius: 128, height: 100, mass: 1000,
		step: 12, turn: 3, look: 10, painChance: 40, painTime: 6,
		reluctance: eager, ranged: &attack{weapon: gun, bullets: 3, strikes: []int{20, 24}, check: 28, skipChance: 10, period: 9},
	}, {
		name: "cyberdemon", things: []int{16}, traits: blastProof, health: 4000, radius: 40, height: 110, mass: 1000,
		step: 16, turn: 3, look: 10, painChance: 20, painTime: 10,
		reluctance: reluctance{from: 192, per: 2, most: 160},
		ranged:     &attack{weapon: thrower, strikes: []int{6, 30, 54}, length: 66, missile: &missile{damage: roll{20, 8}, speed: 20, radius: 11, blast: 128}},
	},

	// Scenery is low enough for projectiles to pass over.
	{name: "barrel", things: []int{2035}, traits: inert | explodes, health: 20, radius: 10, height: 42},
	{name: "tree", things: []int{54}, traits: inert, health: math.Inf(1), radius: 32, height: 16},
	{name: "pillar", traits: inert, health: math.Inf(1), radius: 16, height: 16, things: []int{
		25, 26, 27, 28, 29, 30, 31, 32, 33, 35, 36, 37, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53,
		55, 56, 57, 70, 72, 73, 74, 75, 76, 77, 78, 85, 86, 88, 2028,
	}},
}
