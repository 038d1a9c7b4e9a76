// Package skulk is the root of a library for game and robot agents that fight as if they wanted to live.
// It holds no code.
//
// Start with [github.com/skulk-go/skulk/agents/skaarj], a ready monster whose example is a whole game loop.
// Package perception senses the world for an agent, behaviors and arbiter decide what it does, grl compiles
// networks of behaviors, and sim2d runs agents on real levels and draws them.
package skulk
