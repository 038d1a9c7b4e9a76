package geom

import "math"

// Div returns a / b, or zero if b is zero.
func Div(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return float64(a / b) // dividing by a power of two becomes a product, which could be fused
}

// Div returns v / k, or zero if k is zero.
func (v Vec) Div(k float64) Vec {
	if k == 0 {
		return Vec{}
	}
	return Vec{float64(v.X / k), float64(v.Y / k)}
}

// Mod returns the remainder of a / b that has the sign of b and is smaller than b, or zero if b is zero.
func Mod(a, b float64) float64 {
	if 0 < a && a < b {
		return a
	}
	rest := a
	if !(-b < a && a < 0) {
		rest = math.Mod(a, b) // exact, and so the same on every CPU
	}
	if rest != 0 && (rest < 0) != (b < 0) {
		rest += b
	}
	if b == 0 || rest == 0 || rest == b {
		return 0
	}
	return rest
}

// Sqrt returns the square root of x, or zero if x is negative.
func Sqrt(x float64) float64 {
	if x < 0 {
		return 0
	}
	return math.Sqrt(x)
}
