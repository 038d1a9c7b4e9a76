package main

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/skulk-go/skulk/behaviors"
)

func newWorld(t *testing.T) *world {
	w, err := loadWorld()
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// The script can be unlucky, so it has a few tries.
func TestTheGameCanBeWon(t *testing.T) {
	w := newWorld(t)
	for seed := range uint64(5) {
		w.restart()
		w.dice = rand.New(rand.NewPCG(seed, 1))
		if playScript(w, 2*time.Minute); w.won {
			return
		}
		t.Logf("after %.0f s: %s", w.time, w.goal())
	}
	t.Error("the scripted player never won")
}

func TestOneWhoRunsIntoTheYardIsShot(t *testing.T) {
	w := newWorld(t)
	w.player.move = behaviors.Proposal{Vector: vec{0.7, -0.7}}
	for w.time < 60 && !w.over() {
		w.step()
	}
	if !w.player.Dead {
		t.Errorf("the player is alive at %v", w.player.Position)
	}
}

func TestOnlyTheKeyOpensTheVault(t *testing.T) {
	w := newWorld(t)
	door := w.level.Entities.Named("door").Points
	middle := door[0].Add(door[1]).Mul(0.5)
	passes := func() bool {
		w.player.Position, w.player.move.Vector = middle.Sub(vec{metre, 0}), vec{1, 0}
		for range 30 {
			w.step()
		}
		return w.player.Position.X() > middle.X()
	}
	if passes() {
		t.Error("the door is open from the start")
	}
	w.player.Position = w.level.Entities.Named("key").At
	w.step()
	if !passes() {
		t.Error("the key did not open the door")
	}
	w.restart()
	if passes() {
		t.Error("the door is still open after a restart")
	}
}
