package batch

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
)

const maxSeeds = 1e12

// span is the whole numbers from first to last.
type span struct{ first, last uint64 }

// spans is a set of whole numbers that takes room only for its gaps. They ascend and do not touch.
type spans []span

// parseSeeds reads ranges and lists, such as "1-100,250".
func parseSeeds(written string) (spans, error) {
	var seeds spans
	for part := range strings.SplitSeq(written, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		switch {
		case errFirst != nil || errLast != nil:
			return nil, fmt.Errorf("--seeds has %s; write whole numbers and ranges, such as 1-100,250", text.Quote(part))
		case first > last:
			return nil, fmt.Errorf("--seeds has %s, which runs backward; write %d-%d", text.Quote(part), last, first)
		}
		if seeds.add(span{first, last}); last-first >= maxSeeds || seeds.count() > maxSeeds {
			return nil, fmt.Errorf("--seeds has over %d seeds; use fewer", uint64(maxSeeds))
		}
	}
	return seeds, nil
}

func (s *spans) add(n span) {
	old := *s
	from := sort.Search(len(old), func(i int) bool { return n.first == 0 || old[i].last >= n.first-1 })
	to := from
	for ; to < len(old) && (old[to].first == 0 || old[to].first-1 <= n.last); to++ {
		n = span{min(n.first, old[to].first), max(n.last, old[to].last)}
	}
	*s = slices.Replace(old, from, to, n)
}

func (s spans) has(n uint64) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].last >= n })
	return i < len(s) && s[i].first <= n
}

func (s spans) count() (n uint64) {
	for _, one := range s {
		n += one.last - one.first + 1
	}
	return n
}

// at returns the number that has i others before it.
func (s spans) at(i uint64) uint64 {
	for ; i > s[0].last-s[0].first; s = s[1:] {
		i -= s[0].last - s[0].first + 1
	}
	return s[0].first + i
}

// index returns how many numbers come before n.
func (s spans) index(n uint64) (i uint64) {
	for _, one := range s {
		if n <= one.last {
			return i + max(n, one.first) - one.first
		}
		i += one.last - one.first + 1
	}
	return i
}

// without returns the set less some numbers, which must ascend.
func (s spans) without(numbers []uint64) (rest spans) {
next:
	for _, one := range s {
		for ; len(numbers) > 0 && numbers[0] <= one.last; numbers = numbers[1:] {
			if numbers[0] > one.first {
				rest = append(rest, span{one.first, numbers[0] - 1})
			}
			if numbers[0] == one.last {
				continue next
			}
			one.first = max(one.first, numbers[0]+1)
		}
		rest = append(rest, one)
	}
	return rest
}

func (s spans) String() string {
	parts := make([]string, len(s))
	for i, one := range s {
		if parts[i] = fmt.Sprint(one.first); one.last > one.first {
			parts[i] += fmt.Sprint("-", one.last)
		}
	}
	return strings.Join(parts, ",")
}
