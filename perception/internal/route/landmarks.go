package route

// Each node knows the cost of the way from a few landmarks at the edges of its part of the graph. No way between two
// nodes can cost less than the difference of theirs, which guides a search far better than the straight line does.
// That holds as long as the marks of linked nodes differ by no more than the link. So after an edit they need only
// ever be lowered, and a door that has been open once costs nothing more.

const landmarks = 8

type marks [landmarks]int64

func (m *marks) forget() {
	for i := range m {
		m[i] = far
	}
}

// guide bounds the cost from a node to one goal.
type guide struct {
	signs   marks // -1 for a landmark that lies behind the start, and 1 for one beyond the goal
	nearest marks // the least, over the entries, of the leg's cost less sign times its node's mark
}

// aim takes the marks of any nodes near the start and the goal.
func (g *guide) aim(from, to *marks) {
	for i := range landmarks {
		g.signs[i], g.nearest[i] = (from[i]-to[i])>>63|1, 4*far
	}
}

func (g *guide) include(entry *marks, cost int64) {
	for i := range landmarks {
		g.nearest[i] = min(g.nearest[i], cost-g.signs[i]*entry[i])
	}
}

func (g *guide) bound(node *marks) int64 {
	by := func(i int) int64 { return g.nearest[i] + g.signs[i]*node[i] }
	return max(max(max(by(0), by(1)), max(by(2), by(3))), max(max(by(4), by(5)), max(by(6), by(7))))
}

// placeLandmarks puts each as far as can be from those before it.
func (g *Graph) placeLandmarks() {
	nearest, farthest := make([]int64, len(g.nodes)), make([]int32, len(g.nodes)) // by node; by part
	for n := range farthest {
		farthest[n] = int32(n)
	}
	for round := range landmarks + 1 { // the first only finds an edge, and its marks are made again by the last
		mark := round % landmarks
		for n := range g.nodes {
			g.marks[n][mark] = far
		}
		for n, part := range g.parts {
			if part == int32(n) {
				g.marks[farthest[part]][mark] = 0
				g.mender.queue.push(entry{0, farthest[part]})
			}
		}
		g.spread(mark)
		for n := range g.parts {
			if cost := g.marks[n][mark]; round <= 1 || cost < nearest[n] {
				nearest[n] = cost
			}
		}
		for n, part := range g.parts {
			if nearest[n] > nearest[farthest[part]] {
				farthest[part] = int32(n)
			}
		}
	}
}

// mendLandmarks lowers the marks that the new links of some nodes leave too high.
func (g *Graph) mendLandmarks(relinked []int32) {
	for mark := range landmarks {
		for _, n := range relinked {
			g.lowerAround(n, mark)
		}
		g.spread(mark)
	}
}

// spread is Dijkstra's algorithm from the nodes in the queue.
func (g *Graph) spread(mark int) {
	for queue := &g.mender.queue; len(*queue) > 0; {
		if next := queue.pop(); next.cost == g.marks[next.node][mark] {
			g.lowerAround(next.node, mark)
		}
	}
}

func (g *Graph) lowerAround(n int32, mark int) {
	own := g.marks[n][mark]
	for _, l := range g.nodes[n].links {
		if cost := own + l.cost; cost < g.marks[l.to][mark] {
			g.marks[l.to][mark] = cost
			g.mender.queue.push(entry{cost, l.to})
		}
	}
}

// queue is a binary heap with the lowest cost on top.
type queue []entry

type entry struct {
	cost int64
	node int32
}

func (q *queue) push(e entry) {
	heap := append(*q, e)
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2].cost > e.cost; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *q = e, heap
}

func (q *queue) pop() entry {
	heap := *q
	top, last, size := heap[0], heap[len(heap)-1], len(heap)-1
	i := 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		child += int(uint64(heap[child+1].cost-heap[child].cost) >> 63) // no branch, which could not be predicted
		if last.cost <= heap[child].cost {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *q = last, heap[:size]
	return top
}
