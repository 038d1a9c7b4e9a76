package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// decode returns the text of a file in Unicode. XML shows UTF-16 by how it spells "<".
func decode(data []byte) string {
	for start, order := range map[string]unicode.Endianness{"<\x00": unicode.LittleEndian, "\x00<": unicode.BigEndian} {
		if bytes.HasPrefix(data, []byte(start)) {
			data, _ = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(data) // it replaces what it cannot read
			break
		}
	}
	return text.Decode(data)
}

// recode returns a file as UTF-8, if it is XML that declares some other encoding.
func (x Extras) recode(data []byte) ([]byte, error) {
	declared := declaration.FindSubmatch(data[:min(len(data), 256)])
	switch {
	case declared == nil || bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")):
	case x.Encoding != nil:
		if encoding, err := x.Encoding(string(declared[1])); err == nil {
			data, _ = encoding.NewDecoder().Bytes(data) // it replaces what it cannot read
		}
	case slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf }):
		return nil, fmt.Errorf("this loader leaves out the encoding %s; save the file from Tiled, which writes UTF-8, %s", text.Quote(string(declared[1])), fullLoader)
	}
	return data, nil
}

// legible refuses a name or a path that did not decode.
func legible(names ...string) error {
	for _, name := range names {
		if text.Garbled(name) {
			return fmt.Errorf("cannot read the name %s, as %s", text.Quote(name), text.NotUTF8)
		}
	}
	return nil
}

// parse reads a file of a kind into doc.
func (x Extras) parse(name string, data []byte, kind string, doc any) error {
	data, err := x.recode(data)
	if err != nil {
		return fmt.Errorf("%s:1: %w", name, err)
	}
	content := decode(data)
	if found := kindOf(data); found != kind && (found != "" || isXML(content)) {
		return fmt.Errorf("%s: not a Tiled %s; check the path", name, kind)
	}
	if countElements(content) > maxElements {
		return fmt.Errorf("%s: over the limit of %d objects, layers and other elements; crop the map or remove some", name, maxElements)
	}
	if isXML(content) {
		decoder := newXMLDecoder(content)
		if err := decoder.Decode(doc); err != nil {
			line, _ := decoder.InputPos()
			return damaged(name, line, err)
		}
		return nil
	}
	err = json.Unmarshal([]byte(content), doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return damaged(name, 1+strings.Count(content[:syntax.Offset], "\n"), err)
	}
	if line, cause := loose.Misfit(err, content); line > 0 {
		return fmt.Errorf("%s:%d: %s; %s", name, line, cause, saveAgain)
	}
	if err != nil {
		return fmt.Errorf("%s: %w; %s", name, err, saveAgain)
	}
	return nil
}

// countElements leaves out cells that are written as elements, which take little room.
func countElements(content string) int {
	if !isXML(content) {
		return strings.Count(content, "{")
	}
	return strings.Count(content, "<") - strings.Count(content, "</") - strings.Count(content, "<tile gid=") - strings.Count(content, "<tile/>")
}

func damaged(name string, line int, err error) error {
	_, cause := loose.Misfit(err, "")
	if cause == "" {
		cause = err.Error()
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
	}
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		cause = text.Quote(number.Num) + " is not a valid value here"
	}
	if errors.Is(err, io.EOF) || strings.HasPrefix(cause, "unexpected EOF") || strings.HasPrefix(cause, "unexpected end of") {
		cause = "the file is cut off"
	}
	return fmt.Errorf("%s:%d: %s; %s", name, line, strings.Join(strings.Fields(cause), " "), saveAgain)
}
