// Package dice draws random numbers by hashing what they are for, so that no generator's state
// has to be saved or shared.
package dice

// Roll returns a number from 0 up to 1 for one purpose of one actor at one moment.
func Roll(seed, actor, moment, purpose uint64) float64 {
	bits := Mix(Mix(Mix(Mix(seed)+actor)+moment) + purpose)
	return float64(float64(bits>>11) * 0x1p-53)
}

// Mix is a step of SplitMix64.
// Mix scrambles the bits of a number.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
