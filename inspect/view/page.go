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

// Page keeps what a page needs of a run. Call Observe after every tick, and then EncodeHTML.
type Page struct {
	Ticks  int      // the last tick of the run, so that a long one can be thinned evenly; at 0 all are kept
	Agents []string // those whose vectors and reasons are kept, the first of them selected; by default the first 64

	camera *Camera
	scene  *scene
	budget *budget
	frames bytes.Buffer
	packer *gzip.Writer
}

// Observe notes a game's last tick.
func (p *Page) Observe(f *frame.Frame) error {
	if p.camera == nil {
		return p.begin(f)
	}
	p.camera.Observe()
	p.budget.framed, p.budget.asked = p.camera.Behind() >= p.budget.stride, p.budget.asked[:0]
	if err := p.camera.follower.Observe(f); err != nil || !p.budget.framed && len(p.budget.asked) == 0 {
		return err
	}
	return p.addFrame(p.budget.asked...)
}

func (p *Page) begin(f *frame.Frame) error {
	follower, err := explain.Follow(f, Followed(f, p.Agents)...)
	if err != nil {
		return err
	}
	followed := 0
	for id := range f.Agents {
		if follower.Follows(id) && f.Brain(id) != nil {
			followed++
		}
	}
	p.camera, p.scene, p.budget = NewCamera(f, follower), newScene(f), newBudget(f, p.Ticks, followed)
	p.packer, _ = gzip.NewWriterLevel(&p.frames, packing)
	follower.Heeds, p.camera.pause = p.budget.heeds, max(p.camera.pause, float64(p.budget.ticks)/maxSenses, f.Rate/pageSenses)
	p.camera.Observe()
	return p.addFrame()
}

// packing is a level of gzip that takes half the time of the default, for a tenth more bytes.
const packing = 3

func (p *Page) addFrame(asked ...int) error {
	return json.NewEncoder(p.packer).Encode(message{Frame: p.camera.take(asked...)})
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
