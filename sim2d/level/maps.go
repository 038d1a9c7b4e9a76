package level

import (
	"github.com/skulk-go/skulk/sim2d/level/internal/ros"
)

func readROS(s source, l *Level) error {
	p, notes, err := ros.Read(s.fsys, s.name, s.data, s.Solid)
	if err != nil {
		return err
	}
	l.Notes = notes
	l.setPlan(p)
	return nil
}
