package dungeon

import "fmt"

func (g *game) note(c *creature, format string, args ...any) { g.noteOn(c.id, format, args...) }

// noteOn passes on copies of its arguments, so that the arguments stay on the caller's stack and cost no
// allocation while notes are off. It takes only the types below.
func (g *game) noteOn(id int, format string, args ...any) {
	if !g.noting {
		return
	}
	copies := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case int:
			copies[i] = arg
		case string:
			copies[i] = arg
		case direction:
			copies[i] = arg
		case state:
			copies[i] = stateNames[arg]
		case cell:
			copies[i] = g.name(arg)
		}
	}
	g.host.tell(id, format, copies...)
}

// name writes a cell as "(6,2)", with its level if there are several.
func (m *maze) name(c cell) string {
	if len(m.Floors) == 1 {
		return coordinates(c)
	}
	return fmt.Sprintf("%s on level %d", coordinates(c), m.Floors[c.Floor].Number)
}

func coordinates(c cell) string { return fmt.Sprintf("(%d,%d)", c.X, c.Y) }
