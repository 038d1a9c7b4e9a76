package main

// The fan kernel's survey of eight boxes: how far each is, and which rays pass through it.

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// view is eight boxes, measured from the origin.
type view struct{ lowX, lowY, highX, highY vector }

func (k *fanKernel) view(node reg.Register) view {
	side := func(name string, from memory) vector { return sub(load(field(node, name)), from) }
	return view{side("node_lowX", k.highX), side("node_lowY", k.highY), side("node_highX", k.lowX), side("node_highY", k.lowY)}
}

// distance2 returns the squared distance to each box.
func (v view) distance2() vector {
	gap := func(low, high vector) vector { return most(low, least(high, constant("zero"))) }
	x, y := gap(v.lowX, v.highX), gap(v.lowY, v.highY)
	return add(mul(x, x), mul(y, y))
}

// corners returns the corners of each box that are seen farthest to the right and to the left.
func (v view) corners() [2]point {
	west, south, notEast, notNorth := v.highX, v.highY, v.lowX, v.lowY // by their sign bits
	rightX, leftX := choose(choose(west, south, notNorth), v.lowX, v.highX), choose(choose(west, notNorth, south), v.highX, v.lowX)
	rightY, leftY := choose(choose(south, notEast, west), v.highY, v.lowY), choose(choose(south, west, notEast), v.lowY, v.highY)
	return [2]point{{rightX, rightY}, {leftX, leftY}}
}

type point struct{ x, y vector }

// raysThrough need only err on the safe side, as its portable twin does.
func (k *fanKernel) raysThrough(v view, distance2 vector) [2]vector {
	rays, inside := k.raysBetween(v.corners()), notAbove(distance2, constant("zero"))
	return [2]vector{or(rays[0], inside), or(rays[1], inside)}
}

// raysBetween returns at least the rays from one direction leftward to another.
func (k *fanKernel) raysBetween(sides [2]point) (rays [2]vector) {
	var angles [2]vector
	var after [2][2]vector
	together(2, func(side int) {
		angles[side] = roughAngle(sides[side], k.start[side])
		// A ray's bit is its number, so shifting ones left leaves the rays after an angle.
		last := binary(asm.VPSRLVD)(binary(asm.VPMULHUW)(angles[side], k.perTurn), k.perTurnShift)
		after[side][0] = binary(asm.VPSLLVD)(load(constant("afterFirst")), last)
		after[side][1] = binary(asm.VPSLLVD)(load(constant("ones")), binary(asm.VPSUBUSW)(last, constant("lastInHalf")))
	})
	wraps := more32(xor(angles[0], constant("sign")), xor(angles[1], constant("sign")))
	for half := range rays {
		rays[half] = xor(xor(after[0][half], wraps), after[1][half])
	}
	return rays
}

// roughAngle returns the bearing of a vector other than zero, plus another, less an eighth of a turn.
func roughAngle(v point, plus value) vector {
	wide, tall := abs(v.x), abs(v.y)
	oddQuadrant := signOf(xor(v.x, v.y))
	r := div(xor(sub(tall, wide), oddQuadrant), add(wide, tall)) // the tangent from the middle of the quadrant
	quadrant := add32(add32(signOf(v.y), plus), binary(asm.VPSRLD)(oddQuadrant, operand.U8(1)))
	r2 := mul(r, r)
	arctangent := mul(r, add(mul(r2, add(mul(r2, constant("atan5")), constant("atan3"))), constant("atan1")))
	return add32(unary(asm.VCVTTPS2DQ)(arctangent), quadrant)
}
