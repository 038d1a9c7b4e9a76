package tiled

// This file mirrors Tiled's files. One set of types serves XML and JSON, whose keys match fields in any letter case.

import (
	"encoding/xml"

	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

type mapDoc struct {
	Orientation   string       `xml:"orientation,attr"`
	Width         loose.Int    `xml:"width,attr"`
	Height        loose.Int    `xml:"height,attr"`
	TileWidth     loose.Int    `xml:"tilewidth,attr"`
	TileHeight    loose.Int    `xml:"tileheight,attr"`
	Infinite      loose.Bool   `xml:"infinite,attr"`
	StaggerAxis   string       `xml:"staggeraxis,attr"`
	StaggerIndex  string       `xml:"staggerindex,attr"`
	HexSideLength loose.Int    `xml:"hexsidelength,attr"`
	SkewX         loose.Int    `xml:"skewx,attr"`
	SkewY         loose.Int    `xml:"skewy,attr"`
	Tilesets      []tilesetDoc `xml:"tileset"`
	Layers        []layerDoc   `xml:",any"`
}

type layerDoc struct {
	XMLName    xml.Name    `json:"-"`
	Type       string      `xml:"-"`
	Name       loose.Text  `xml:"name,attr"`
	Class      loose.Text  `xml:"class,attr"`
	X          loose.Float `xml:"x,attr"` // in cells; only old files set it
	Y          loose.Float `xml:"y,attr"`
	Width      loose.Int   `xml:"width,attr"`
	Height     loose.Int   `xml:"height,attr"`
	OffsetX    loose.Float `xml:"offsetx,attr"`
	OffsetY    loose.Float `xml:"offsety,attr"`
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
	X      loose.Int `xml:"x,attr"`
	Y      loose.Int `xml:"y,attr"`
	Width  loose.Int `xml:"width,attr"`
	Height loose.Int `xml:"height,attr"`
	payload
}

type payload struct {
	Data  cellText `xml:",chardata"`
	Tiles []struct {
		GID loose.Bits `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

// objectDoc has zero for what it leaves to its template.
type objectDoc struct {
	ID         loose.Int    `xml:"id,attr"`
	Template   string       `xml:"template,attr"`
	Name       loose.Text   `xml:"name,attr"`
	Type       loose.Text   `xml:"type,attr"`
	Class      loose.Text   `xml:"class,attr"`
	X          loose.Float  `xml:"x,attr"`
	Y          loose.Float  `xml:"y,attr"`
	Width      loose.Float  `xml:"width,attr"`
	Height     loose.Float  `xml:"height,attr"`
	Rotation   *loose.Float `xml:"rotation,attr"`
	GID        loose.Bits   `xml:"gid,attr"`
	Properties properties   `xml:"properties"`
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
	FirstGID        loose.Bits  `xml:"firstgid,attr"`
	Class           loose.Text  `xml:"class,attr"`
	Source          string      `xml:"source,attr"`
	TileWidth       loose.Float `xml:"tilewidth,attr"`
	TileHeight      loose.Float `xml:"tileheight,attr"`
	ObjectAlignment string      `xml:"objectalignment,attr"`
	TileRenderSize  string      `xml:"tilerendersize,attr"`
	FillMode        string      `xml:"fillmode,attr"`
	TileOffset      struct {
		X loose.Float `xml:"x,attr"`
		Y loose.Float `xml:"y,attr"`
	} `xml:"tileoffset"`
	Grid struct {
		Orientation string `xml:"orientation,attr"`
		sizeDoc
	} `xml:"grid"`
	Tiles          tileDocs              `xml:"tile"`
	TileProperties map[uint32]properties `xml:"-"` // JSON before Tiled 1.2
}

type tileDoc struct {
	ID          loose.Bits  `xml:"id,attr"`
	Type        loose.Text  `xml:"type,attr"`
	Class       loose.Text  `xml:"class,attr"`
	XMLImage    sizeDoc     `xml:"image" json:"-"`
	ImageWidth  loose.Float `xml:"-"`
	ImageHeight loose.Float `xml:"-"`
	Properties  properties  `xml:"properties"`
	ObjectGroup struct {
		Properties properties  `xml:"properties"`
		Objects    []objectDoc `xml:"object"`
	} `xml:"objectgroup"`
	sizeDoc // of the part of the image that is used
}

type sizeDoc struct {
	Width  loose.Float `xml:"width,attr"`
	Height loose.Float `xml:"height,attr"`
}
