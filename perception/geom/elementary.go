package geom

import "math"

// Each function reduces its argument to a small range and sums a Taylor series there. Package math cannot
// serve: it uses assembly on some CPUs and fused products on others.

var (
	sinSeries = [...]float64{-1. / 1307674368000, 1. / 6227020800, -1. / 39916800, 1. / 362880, -1. / 5040, 1. / 120, -1. / 6}
	cosSeries = [...]float64{1. / 20922789888000, -1. / 87178291200, 1. / 479001600, -1. / 3628800, 1. / 40320, -1. / 720, 1. / 24, -1. / 2}
	expSeries = [...]float64{1. / 6227020800, 1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1}
	tanSeries = [...]float64{-1. / 23, 1. / 21, -1. / 19, 1. / 17, -1. / 15, 1. / 13, -1. / 11, 1. / 9, -1. / 7, 1. / 5, -1. / 3, 1}
)

// polynomial evaluates coefficients, highest power first, at x.
func polynomial(coefficients []float64, x float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// Sincos returns the sine and cosine of an angle in radians. Both are NaN if the angle is not finite.
func Sincos(angle float64) (sin, cos float64) {
	const (
		quarterHigh = 1686629713.0 / (1 << 30) // π/2 to 31 bits, so that small multiples are exact
		quarterLow  = math.Pi/2 - quarterHigh
	)
	if !(math.Abs(angle) <= 1<<20) {
		if !Finite(angle) {
			return math.NaN(), math.NaN()
		}
		angle = math.Mod(angle, 2*math.Pi)
	}
	quarters := math.RoundToEven(angle * (2 / math.Pi))
	x := angle - float64(quarters*quarterHigh) - float64(quarters*quarterLow)
	xx := float64(x * x)
	sin = x + float64(x*xx*polynomial(sinSeries[:], xx))
	cos = 1 + float64(xx*polynomial(cosSeries[:], xx))
	switch int(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Sin returns the sine of an angle in radians.
func Sin(angle float64) float64 {
	sin, _ := Sincos(angle)
	return sin
}

// Cos returns the cosine of an angle in radians.
func Cos(angle float64) float64 {
	_, cos := Sincos(angle)
	return cos
}

// Atan2 returns the angle of the point (x, y) in radians, from -π to π. The sign of a zero does not matter,
// and the origin has angle 0.
func Atan2(y, x float64) float64 {
	across, along := math.Abs(y), math.Abs(x)
	var angle float64
	switch {
	case across == 0 && along == 0:
		return 0
	case across == along:
		angle = math.Pi / 4
	case across < along:
		angle = arctangent(across / along)
	default:
		angle = math.Pi/2 - arctangent(along/across)
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// arctangent takes t from 0 to 1, and expands around the nearest multiple of π/8.
func arctangent(t float64) float64 {
	const tanEighth = math.Sqrt2 - 1
	var base float64
	switch {
	case t > 0.668:
		base, t = math.Pi/4, (t-1)/(t+1)
	case t > 0.199:
		base, t = math.Pi/8, (t-tanEighth)/(1+float64(t*tanEighth))
	}
	return base + float64(t*polynomial(tanSeries[:], t*t))
}

// Exp returns e to the power x.
func Exp(x float64) float64 {
	const (
		ln2High = 2977044472.0 / (1 << 32) // ln 2 to 32 bits, so that small multiples are exact
		ln2Low  = math.Ln2 - ln2High
	)
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	doublings := math.RoundToEven(x * math.Log2E)
	rest := x - float64(doublings*ln2High) - float64(doublings*ln2Low)
	return math.Ldexp(polynomial(expSeries[:], rest), int(doublings))
}
