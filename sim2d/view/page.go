// Package view shows a simulated run in a browser, by way of [show]: as one [Page] that works offline, or [Live], to play
// and to tune.
package view

import (
	"io"

	show "github.com/skulk-go/skulk/inspect/view"
	"github.com/skulk-go/skulk/sim2d"
)

// Page keeps what a page needs of a run. Call Observe after every tick, and then EncodeHTML.
type Page show.Page

// Observe notes a world's last tick. It is a scenario.Observer.
func (p *Page) Observe(w *sim2d.World) error {
	w.TakeNotes(true)
	return (*show.Page)(p).Observe(w.Frame())
}

// EncodeHTML ends the page and writes it, under a title.
func (p *Page) EncodeHTML(out io.Writer, title string) error {
	return (*show.Page)(p).EncodeHTML(out, title)
}
