// Package geom is plane geometry and elementary math that gives the same bits on every CPU.
//
// Go may fuse a*b + c into one instruction that rounds once instead of twice, and does so on arm64 and with
// GOAMD64=v3. An explicit conversion forbids that, so every product here is written float64(a*b). Code that
// feeds a decision must do the same, or use this package.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec is a point or a direction. Unlike an mgl64.Vec2, which is an array, it stays in registers.
type Vec struct{ X, Y float64 }

// From converts the vector type of the public API.
func From(v mgl64.Vec2) Vec { return Vec{v[0], v[1]} }

// Polar returns the unit vector at an angle in radians, from +x toward +y.
func Polar(angle float64) Vec {
	sin, cos := Sincos(angle)
	return Vec{cos, sin}
}

// Vec2 converts to the vector type of the public API.
func (v Vec) Vec2() mgl64.Vec2 { return mgl64.Vec2{v.X, v.Y} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Neg returns -v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross is positive if w lies to the left of v, where left is the turn from +x toward +y.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Len2()) }

// Len2 returns the squared length of v.
func (v Vec) Len2() float64 { return float64(v.X*v.X) + float64(v.Y*v.Y) }

// Dist returns the distance from v to w.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// Unit returns v scaled to length 1, or zero if v is zero, NaN or too long to measure.
func (v Vec) Unit() Vec {
	n := math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y)) // Len, written out so that callers stay small enough to inline
	if n > 0 && n <= math.MaxFloat64 {
		return Vec{v.X / n, v.Y / n}
	}
	return Vec{}
}

// Limit returns v, shortened if it is longer than length.
func (v Vec) Limit(length float64) Vec {
	if v.Len2() > length*length {
		return v.Unit().Scale(length)
	}
	return v
}

// Left returns v turned by a right angle, from +x toward +y.
func (v Vec) Left() Vec { return Vec{-v.Y, v.X} }

// Rotate returns v turned by an angle in radians, from +x toward +y.
func (v Vec) Rotate(angle float64) Vec { return v.Turn(Polar(angle)) }

// Turn returns v turned by the angle of a unit vector, which saves the sine and cosine of Rotate.
func (v Vec) Turn(by Vec) Vec {
	return Vec{float64(v.X*by.X) - float64(v.Y*by.Y), float64(v.X*by.Y) + float64(v.Y*by.X)}
}

// Angle returns the direction of v in radians, from -π to π. The zero vector has angle 0.
func (v Vec) Angle() float64 { return Atan2(v.Y, v.X) }

// Lerp returns the point that lies the fraction t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.Add(w.Sub(v).Scale(t)) }

// Finite reports whether v holds neither NaN nor infinity.
func (v Vec) Finite() bool { return 0*v.X*v.Y == 0 }

// Finite reports whether x is neither NaN nor infinite.
func Finite(x float64) bool { return 0*x == 0 }
