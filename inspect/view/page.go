// Package view shows a game in a browser: as one [Page] that works offline, or live, from a [Feed] that a [Server] serves.
package view

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"strings"

	"github.com/skulk-go/skulk/inspect/explain"
	"github.com/skulk-go/skulk/inspect/frame"
)

// maxPoses bounds a page's size: its frames times its bodies. A larger run keeps only some of its ticks.
const maxPoses = 80_000

// maxSenses likewise bounds how often sight and rays are renewed, of all agents together.
const maxSenses = 3000

// Page keeps what a page needs of a run. Call Observe after every tick, and then EncodeHTML.
type Page struct {
	Ticks  int      // the last tick of the run, so that a long one can be thinned evenly; at 0 all are kept
	Agents []string // those whose behaviors' vectors are kept, the first of them selected; by default the first 64

	camera *Camera
	scene  *scene
	stride int // ticks to a frame
	frames bytes.Buffer
	packer *gzip.Writer
}

// Observe notes a game's last tick.
func (p *Page) Observe(f *frame.Frame) error {
	if p.camera == nil {
		follower, err := explain.Follow(f, Followed(f, p.Agents)...)
		if err != nil {
			return err
		}
		p.camera, p.scene, p.packer = NewCamera(f, follower), newScene(f), gzip.NewWriter(&p.frames)
		p.stride = max(1, ((p.Ticks-f.Tick)*len(f.Bodies)+maxPoses-1)/maxPoses)
		p.camera.pause = max(p.camera.pause, (p.Ticks-f.Tick)/maxSenses)
		p.camera.Observe()
		return p.addFrame()
	}
	p.camera.Observe()
	if err := p.camera.follower.Observe(f); err != nil || p.camera.Behind() < p.stride {
		return err
	}
	return p.addFrame()
}

func (p *Page) addFrame() error {
	return json.NewEncoder(p.packer).Encode(message{Frame: p.camera.take()})
}

// EncodeHTML ends the page and writes it, under a title.
func (p *Page) EncodeHTML(out io.Writer, title string) error {
	if p.camera == nil {
		return errors.New("the page would be empty, because no tick was run")
	}
	if p.camera.Behind() > 0 {
		if err := p.addFrame(); err != nil {
			return err
		}
	}
	if p.scene.Title = title; len(p.Agents) > 0 {
		p.scene.Lead = p.Agents[0]
	}
	if err := errors.Join(json.NewEncoder(p.packer).Encode(message{Scene: p.scene}), p.packer.Close()); err != nil {
		return err
	}
	return writeHTML(out, title, p.frames.Bytes())
}

//go:embed page/*.html page/*.css page/*.js
var assets embed.FS

// writeHTML writes the page around a packed run. Without one, the page asks its server for the run.
func writeHTML(out io.Writer, title string, packed []byte) error {
	read := func(pattern string) string {
		var text strings.Builder
		names, _ := fs.Glob(assets, pattern) // they are built in
		for _, name := range names {
			content, _ := assets.ReadFile(name)
			text.WriteString(strings.ReplaceAll(string(content), "\r\n", "\n")) // as a browser does before it hashes
		}
		return text.String()
	}
	script := "'use strict';\n" + read("page/*.js") + "main();\n"
	hash := sha256.Sum256([]byte(script))
	_, err := strings.NewReplacer(
		"{{title}}", html.EscapeString(title),
		"{{hash}}", base64.StdEncoding.EncodeToString(hash[:]),
		"{{style}}", fmt.Sprintf(":root {\n%s}\n%s", colourVariables(), read("page/*.css")),
		"{{run}}", base64.StdEncoding.EncodeToString(packed),
		"{{script}}", script,
	).WriteString(out, read("page/*.html"))
	return err
}
