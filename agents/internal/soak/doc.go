// Package soak holds one test, which plays seeded random scenarios over all the real levels and all kinds of agent.
//
// By default it plays a short slice. For the whole:
//
//	go test ./agents/internal/soak -v -timeout 0 -agent-minutes 1000000
package soak
