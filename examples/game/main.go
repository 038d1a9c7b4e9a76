// Game is a small stealth shooter, made with Skulk and Ebitengine. Take the key, win the gem from the warden, and get out.
package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/skulk-go/skulk/inspect"
)

//go:generate go tool grlc build warden.grl
//go:generate go tool grlc build burglar.grl

// The .grl files are compiled in already. Their text is here so that the inspector can explain them.
//
//go:embed keep.tmx *.grl
var assets embed.FS

var (
	headless = flag.Duration("headless", 0, "let a scripted player play for this long, such as 10s, with no window")
	record   = flag.String("record", "", "write a recording to this `file`, for skulk replay and skulk why")
	live     = flag.Bool("live", false, "serve the live page, and print its address")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	w, err := loadWorld()
	if err != nil {
		return err
	}
	config := inspect.Config{Level: w.level, Sources: assets, Name: w.nameOf}
	if *record != "" {
		file, err := os.Create(*record)
		if err != nil {
			return err
		}
		defer file.Close()
		config.Record = file
	}
	if w.inspector, err = inspect.New(w.walls, config); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.inspector.Close()) }()
	if *live {
		url, err := w.inspector.Serve(0)
		if err != nil {
			return err
		}
		fmt.Println("The live page is at", url)
	}
	if *headless > 0 {
		playScript(w, *headless)
		fmt.Printf("After %.1f s the player has %.0f%% health. %s\n", w.time, 100*w.player.Health, w.goal())
		return nil
	}
	return playInWindow(w)
}

// playScript gives the player a brain like anybody else's, and runs the game as fast as it will go.
func playScript(w *world, length time.Duration) {
	w.player.brain = NewBurglar(w.level.Entities.Named("heist").Points)
	for frame := 0; frame < int(length.Seconds()/dt) && !w.over(); frame++ {
		w.step()
	}
}
