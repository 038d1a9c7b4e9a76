package main

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/cmd/internal/cli"
	"github.com/skulk-go/skulk/sim2d/scenario"
	"github.com/skulk-go/skulk/sim2d/view"
)

//go:embed arenas/*.yaml
var arenas embed.FS

type watchCommand struct {
	opening `set:"builtIn=a fight to play"`
	seedFlag
	Against string   `enum:"skaarj,guard,soldier" default:"skaarj" placeholder:"KIND" help:"With no file, whom you fight: skaarj (the default), guard or soldier."`
	With    []string `sep:"none" placeholder:"F.grl" help:"Use this file in place of the kinds that it has behaviors for, and watch it. Repeat it for several."`
	Port    uint16   `placeholder:"N" help:"The port on 127.0.0.1; any that is free by default."`
	NoOpen  bool     `name:"no-open" help:"Only print the address. On a terminal a browser is opened too."`
}

func (*watchCommand) Help() string {
	return `Saving a .grl file swaps it into the running fight. Saving the scenario or its level restarts it. Ctrl-C stops.

Examples:

	skulk watch
	skulk watch --against soldier
	skulk watch examples/guard.yaml
	skulk watch --with agents/skaarj/skaarj.grl`
}

func (c *watchCommand) Validate() error {
	if c.Against != "skaarj" && c.File != "" {
		return errors.New("--against chooses a built-in fight; leave out either it or the file")
	}
	return c.checkFile()
}

func (c *watchCommand) Run() error {
	ctx, stop := cli.Interruptible()
	defer stop()
	log := func(line string) { fmt.Fprintln(os.Stderr, line) }
	return view.Live{Open: c.scenario, Roster: agents.Roster(), With: c.With, Port: int(c.Port), Ready: c.announce, Log: log}.Serve(ctx)
}

func (c *watchCommand) scenario() (*scenario.Scenario, error) {
	return c.load(func() (*scenario.Scenario, error) {
		arena, err := arenas.ReadFile("arenas/" + c.Against + ".yaml")
		if err != nil {
			return nil, err
		}
		return scenario.Parse(nil, "arena", arena)
	}, c.Seed, 0)
}

func (c *watchCommand) announce(url string) {
	fmt.Println(url)
	if c.File == "" && c.Against == "skaarj" {
		fmt.Fprintln(os.Stderr, "you fight skaarj; try also --against guard, and --against soldier")
	}
	if info, err := os.Stdout.Stat(); c.NoOpen || err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return
	}
	opener := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", url)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	go func() {
		if opener.Run() != nil {
			fmt.Fprintln(os.Stderr, "open that address in a browser; Ctrl-C stops")
		}
	}()
}
