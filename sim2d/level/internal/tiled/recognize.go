package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"strings"
)

const sniffBytes = 1 << 20

// The kinds of file, named as their XML elements are.
const mapFile, tilesetFile, templateFile = "map", "tileset", "template"

// telltales are the outermost JSON keys that settle what a file is.
var telltales = map[string]string{
	"compressionlevel": mapFile, "infinite": mapFile, "layers": mapFile, "orientation": mapFile, "tilesets": mapFile,
	"columns": tilesetFile, "tilecount": tilesetFile, "tiles": tilesetFile, "tileproperties": tilesetFile, "imagewidth": tilesetFile,
	"object": templateFile, "tileset": templateFile,
	"level": "other", "agents": "other", "__header__": "other", "jsonVersion": "other", "ogmoVersion": "other",
}

// isMap reports whether data starts as a map does, in XML or JSON.
func isMap(data []byte) bool { return kindOf(data) == mapFile }

// isPart reports whether data starts as a tileset or a template does.
func isPart(data []byte) bool {
	kind := kindOf(data)
	return kind == tilesetFile || kind == templateFile
}

func kindOf(data []byte) string {
	if head := bytes.TrimLeft(data, "\x00\t\n\r \uFEFF\xFE\xFF"); len(head) == 0 || head[0] != '<' && head[0] != '{' {
		return ""
	}
	start := decode(data[:min(len(data), sniffBytes)])
	if isXML(start) {
		return rootElement(start)
	}
	decoder := json.NewDecoder(strings.NewReader(start))
	for _, err := decoder.Token(); err == nil; err = decoder.Decode(new(json.RawMessage)) {
		token, _ := decoder.Token()
		key, ok := token.(string)
		if !ok || telltales[key] != "" {
			return telltales[key]
		}
	}
	return ""
}

func isXML(content string) bool { return strings.HasPrefix(strings.TrimSpace(content), "<") }

// rootElement also finds an element that is cut off or damaged after its name.
func rootElement(content string) string {
	for decoder := newXMLDecoder(content); ; {
		rest := content[decoder.InputOffset():]
		token, err := decoder.RawToken()
		if _, ok := token.(xml.StartElement); ok || err != nil {
			end := strings.IndexAny(rest, " \t\n/>")
			return strings.TrimPrefix(rest[:max(end, 0)], "<")
		}
	}
}

// newXMLDecoder reads content that is UTF-8 by now, whatever it declares.
func newXMLDecoder(content string) *xml.Decoder {
	decoder := xml.NewDecoder(strings.NewReader(content))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return decoder
}
