package record

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/skulk-go/skulk/sim2d/scenario"
)

// storedSource is a SRCE chunk. The first release kept things, replace and the clans' keys together, unset ones too.
type storedSource struct {
	scenario.Source
	Together map[string]any `json:"Doom"`
}

func (s storedSource) migrated() scenario.Source {
	if s.Together == nil {
		return s.Source
	}
	s.Keys, s.Replace = map[string]string{}, map[string]string{}
	for key, value := range s.Together {
		kinds, _ := value.(map[string]any)
		switch {
		case key == "Things":
			s.Things = value == true
		case key == "Replace":
			for kind, with := range kinds {
				s.Replace[kind] = fmt.Sprint(with)
			}
		case value != false && value != 0.0 && value != "":
			s.Keys[strings.ToLower(key)] = fmt.Sprint(value)
		}
	}
	return s.Source
}

const byteOrderMark = "\uFEFF"

// notText matches the start of a WAD, a PGM or, after its first byte, a PNG.
var notText = regexp.MustCompile(`^([IP]WAD|P[25][\s#]|.PNG\r\n)`)

// migrate turns the text files of a recording without Head.Unicode into UTF-8 that says what its run took them to say.
func (r *Recording) migrate(files map[string][]byte) {
	if r.Unicode {
		return
	}
	for name, data := range files {
		if taken := takenFor(data); taken != nil {
			decoded, _ := taken.NewDecoder().Bytes(data) // these replace bad bytes, and never fail
			files[name] = append([]byte(byteOrderMark), bytes.TrimLeft(decoded, byteOrderMark)...)
		}
	}
}

// takenFor returns the encoding in which such a run read a file, or nil if it is read the same today.
func takenFor(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2, notText.Match(data[:min(len(data), 8)]):
		return nil
	case bytes.HasPrefix(data, []byte(byteOrderMark)):
		return unicode.UTF8
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return nil
	}
	return charmap.Windows1252
}
