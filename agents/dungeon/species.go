package dungeon

// species is a type of creature (M30). Times are in ticks, and distances in cells.
type species struct {
	name                string
	move, attack        int // T and A
	sight, smell, reach int
	look, lookStriking  int // L, and La while it strikes
	strikeLength        int // H
	courage, height     int // F and Ht
	traits              traits

	health, damage float64 // our own: the rules have neither
}

type traits uint8

const (
	nightVision traits = 1 << iota
	seesAllRound
	seesInvisible
	levitates
	wary
	nonMaterial
	thief
)

const (
	immobileMove = 255 // the T of a type that never steps
	immobilePace = 100 // what that counts as on the party's level (M6)
	fearless     = 15  // the F that no scare overcomes
)

var bestiary = [...]species{
	{"mummy", 17, 12, 4, 2, 1, 8, 4, 3, 9, 1, nightVision, 60, 10},
	{"skeleton", 7, 7, 3, 0, 1, 3, 1, 2, 9, 1, nightVision, 50, 8},
	{"giggler", 3, 5, 6, 3, 1, 2, 2, 2, 0, 2, thief, 30, 1},
	{"screamer", 120, 10, 1, 1, 1, 15, 2, 2, 15, 2, seesAllRound, 80, 4},
	{"worm", 18, 19, 1, 10, 1, 5, 2, 3, 10, 3, 0, 120, 20},
	{"flying_eye", 10, 21, 10, 2, 3, 1, 1, 3, 10, 1, seesAllRound | levitates, 50, 12},
	{"vexirk", 10, 20, 5, 3, 4, 6, 6, 4, 5, 3, levitates | wary, 50, 15},
	{"black_flame", immobileMove, 8, 4, 3, 1, 1, 1, 4, 10, 1, nonMaterial | seesAllRound | seesInvisible | nightVision, 150, 15},
}

func (s *species) has(t traits) bool { return s.traits&t != 0 }

// pace is T as it counts on the party's level.
func (s *species) pace() int {
	if s.move == immobileMove {
		return immobilePace
	}
	return s.move
}
