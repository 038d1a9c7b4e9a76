package tiled

// This file mirrors Tiled's files. One set of types serves XML and JSON, whose keys match fields in any letter case.

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
)

type mapDoc struct {
	Orientation   string       `xml:"orientation,attr"`
	Width         int          `xml:"width,attr"`
	Height        int          `xml:"height,attr"`
	TileWidth     int          `xml:"tilewidth,attr"`
	TileHeight    int          `xml:"tileheight,attr"`
	Infinite      bool         `xml:"infinite,attr"`
	StaggerAxis   string       `xml:"staggeraxis,attr"`
	StaggerIndex  string       `xml:"staggerindex,attr"`
	HexSideLength *int         `xml:"hexsidelength,attr"`
	Tilesets      []tilesetDoc `xml:"tileset"`
	Layers        []layerDoc   `xml:",any"`
}

type layerDoc struct {
	XMLName    xml.Name    `json:"-"`
	Type       string      `xml:"-"`
	Name       string      `xml:"name,attr"`
	X          float64     `xml:"x,attr"` // in cells; only old files set it
	Y          float64     `xml:"y,attr"`
	Width      int         `xml:"width,attr"`
	Height     int         `xml:"height,attr"`
	OffsetX    float64     `xml:"offsetx,attr"`
	OffsetY    float64     `xml:"offsety,attr"`
	Properties properties  `xml:"properties"`
	Objects    []objectDoc `xml:"object"`
	Layers     []layerDoc  `xml:",any"`
	cellsDoc   `xml:"-"`
	XMLCells   *cellsDoc `xml:"data" json:"-"`
}

// cellsDoc is an element of its own in XML, and part of the layer in JSON.
type cellsDoc struct {
	Encoding    string     `xml:"encoding,attr"`
	Compression string     `xml:"compression,attr"`
	Chunks      []chunkDoc `xml:"chunk"`
	payload
}

type chunkDoc struct {
	X      int `xml:"x,attr"`
	Y      int `xml:"y,attr"`
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`
	payload
}

type payload struct {
	Data  cellText `xml:",chardata"`
	Tiles []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

// objectDoc has nil for what it leaves to its template.
type objectDoc struct {
	ID         int        `xml:"id,attr"`
	Template   string     `xml:"template,attr"`
	Name       *string    `xml:"name,attr"`
	Type       string     `xml:"type,attr"`
	Class      string     `xml:"class,attr"`
	X          float64    `xml:"x,attr"`
	Y          float64    `xml:"y,attr"`
	Width      *float64   `xml:"width,attr"`
	Height     *float64   `xml:"height,attr"`
	Rotation   *float64   `xml:"rotation,attr"`
	GID        uint32     `xml:"gid,attr"`
	Properties properties `xml:"properties"`
	figure
}

// figure is an object's shape. The zero figure is a rectangle.
type figure struct {
	Ellipse  present  `xml:"ellipse"`
	Capsule  present  `xml:"capsule"`
	Point    present  `xml:"point"`
	Text     present  `xml:"text"`
	Polygon  *corners `xml:"polygon"`
	Polyline *corners `xml:"polyline"`
}

type templateDoc struct {
	Tileset *tilesetDoc `xml:"tileset"`
	Object  *objectDoc  `xml:"object"`
}

type tilesetDoc struct {
	FirstGID        uint32  `xml:"firstgid,attr"`
	Source          string  `xml:"source,attr"`
	TileWidth       float64 `xml:"tilewidth,attr"`
	TileHeight      float64 `xml:"tileheight,attr"`
	ObjectAlignment string  `xml:"objectalignment,attr"`
	TileRenderSize  string  `xml:"tilerendersize,attr"`
	FillMode        string  `xml:"fillmode,attr"`
	TileOffset      struct {
		X float64 `xml:"x,attr"`
		Y float64 `xml:"y,attr"`
	} `xml:"tileoffset"`
	Grid struct {
		Orientation string `xml:"orientation,attr"`
		sizeDoc
	} `xml:"grid"`
	Tiles          tileDocs              `xml:"tile"`
	TileProperties map[uint32]properties `xml:"-"` // JSON before Tiled 1.2
}

type tileDoc struct {
	ID          uint32     `xml:"id,attr"`
	Type        string     `xml:"type,attr"`
	Class       string     `xml:"class,attr"`
	XMLImage    sizeDoc    `xml:"image" json:"-"`
	ImageWidth  float64    `xml:"-"`
	ImageHeight float64    `xml:"-"`
	Properties  properties `xml:"properties"`
	ObjectGroup struct {
		Objects []objectDoc `xml:"object"`
	} `xml:"objectgroup"`
	sizeDoc // of the part of the image that is used
}

type sizeDoc struct {
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
}

// parse reads a file of a kind into doc.
func parse(name string, data []byte, kind string, doc any) error {
	content := text.Decode(data)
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
	err := json.Unmarshal([]byte(content), doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return damaged(name, 1+strings.Count(content[:syntax.Offset], "\n"), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := strings.ToLower(wrong.Field[strings.LastIndex(wrong.Field, ".")+1:])
		return fmt.Errorf("%s: %q cannot be %s; %s", name, key, text.Quote(wrong.Value), saveAgain)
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
	cause := err.Error()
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
