// Package perception tells an agent what it could know: what it sees and hears, what it remembers of its
// enemy, what is in its way, and where it can hide.
//
// Give [NewIndex] a level's walls, or implement [RayCaster] over a game's own physics. Each agent then has a
// [Sensor], which fills a [Percept] on every tick for the agent's behaviors to read. Cover comes from the
// geometry alone: nobody places navigation points or markers.
//
// A level keeps its own units. Defaults are multiples of the body's radius, and times are in seconds.
package perception
