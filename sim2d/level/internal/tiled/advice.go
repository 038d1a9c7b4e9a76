package tiled

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const (
	maxTries      = 12      // of each kind of rule
	maxTriedCells = 1 << 23 // over those tries; an object counts as objectCells
	objectCells   = 256
	leastOpen     = 0.3 // the share of a map that a rule must leave open, unless it names walls
)

// misfitError is a failure that another rule would avoid.
type misfitError struct{ error }

func misfit(format string, args ...any) error { return misfitError{fmt.Errorf(format, args...)} }

// advise ends an error with a rule that has been seen to work, and all that the map offers.
func (s scene) advise(cause misfitError, failed string) error {
	var likely, layers []string
	for _, key := range offered {
		for _, value := range s.survey.values(key) {
			if grid.WallLike.MatchString(value) {
				likely = append(likely, key+"="+value)
			} else if key == byLayer {
				layers = append(layers, key+"="+value)
			}
		}
	}
	rule := s.firstThatWorks(likely, failed, 0)
	if rule == "" {
		rule = s.firstThatWorks(layers, failed, leastOpen)
	}
	if rule == "" {
		rule = s.firstThatWorks(s.commonTiles(), failed, leastOpen)
	}
	if rule == "" {
		rule = "none"
		if _, _, err := s.paint(rule); err != nil {
			return err
		}
	}
	advice := "try " + grid.Flag(rule)
	if contents := s.survey.contents(); contents != "" {
		advice += "; the map has " + contents
	}
	return fmt.Errorf("%w; %s", cause.error, advice)
}

// overlooked returns the flag, with a layer that looks like walls if the marks left one out.
func (s scene) overlooked(p *painter) string {
	var rules []string
	for _, l := range s.layers {
		if !p.used[l] && grid.WallLike.MatchString(l.name) {
			rules = append(rules, byLayer+"="+l.name)
		}
	}
	if rule := s.firstThatWorks(rules, "", 0); rule != "" {
		return grid.Flag(rule) + " or another rule"
	}
	return "--solid"
}

// firstThatWorks returns a rule that leaves more than a share of the map open, or "".
func (s scene) firstThatWorks(rules []string, failed string, open float64) string {
	size := 1 + s.cells
	for _, l := range s.layers {
		size += objectCells * len(l.objects)
	}
	for _, rule := range rules[:min(len(rules), maxTries, 1+maxTriedCells/size)] {
		if rule == failed || strings.ContainsFunc(rule, unicode.IsControl) {
			continue
		}
		if p, outlines, err := s.paint(rule); err == nil && p.offMap == 0 && outlines.OpenShare() > open {
			return rule
		}
	}
	return ""
}

// commonTiles returns a rule for each tile, the most used first. The very first goes last, as it tends to be the floor.
func (s scene) commonTiles() (rules []string) {
	uses := map[uint32]int{}
	for _, l := range s.layers {
		for _, chunk := range l.chunks {
			for _, gid := range chunk.filled {
				if uses[gid&^flipBits]++; len(uses) > maxStamps {
					return nil
				}
			}
		}
	}
	gids := slices.SortedFunc(maps.Keys(uses), func(a, b uint32) int { return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b)) })
	for i := range gids {
		rules = append(rules, fmt.Sprintf("%s=%d", byGID, gids[(i+1)%len(gids)]))
	}
	return rules
}
