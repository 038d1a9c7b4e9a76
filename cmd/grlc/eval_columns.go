package main

// Each parameter, each input and each part of the percept is a variable. Walking the variables' Go types lists every
// column that a table may have, with 0 for the index in a list: "goal.x", "rays.0.dir.y". A header is looked up in
// that list, and each row is then written into the variables and handed to the behavior.

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/internal/sheet"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception"
)

const maxListLength = 1 << 16

// variable is something that columns can set.
type variable struct {
	settings.Port
	value    reflect.Value
	required bool
	deliver  func(b *grl.Instance, name string, value any) error // nil for a part of the percept
}

// part is one number, truth, text, action or enum in a variable.
type part struct {
	name string
	port settings.Port
	of   *variable
	path []int // to it from the variable, or from an element if that is a list
}

// column is a part, and where in the table it is.
type column struct {
	part
	index    int // in a list
	position int
}

// element tells columns apart.
type element struct {
	of    *variable
	name  string
	index int
}

// feed hands the rows of a table to a behavior.
type feed struct {
	table     *sheet.Sheet
	brain     *grl.Instance
	network   *grl.Network
	columns   []column
	variables []*variable // those that have columns
	bound     map[element]bool
	warnings  []error
}

func newFeed(table *sheet.Sheet, network *grl.Network, percept *perception.Percept) (_ *feed, err error) {
	f := &feed{table: table, network: network, bound: map[element]bool{}}
	variables := listVariables(network, percept)
	var parts []part
	for _, v := range variables {
		parts = appendParts(parts, part{name: v.Name, port: v.Port, of: v})
	}
	for position := range table.Header.Cells {
		if err := f.bind(position, parts); err != nil {
			return nil, err
		}
	}
	required := map[string]any{}
	for _, v := range variables {
		if !v.required {
			continue
		}
		switch first := slices.IndexFunc(parts, func(p part) bool { return p.of == v }); {
		case first < 0:
			return nil, fmt.Errorf("%s takes the proposal %s, which no column can give; run a behavior that calls it", network.Name(), v.Name)
		case !slices.Contains(f.variables, v):
			return nil, table.Errorf(table.Header, "the parameter %s has no default; add a column %q", v.Name, parts[first].name)
		default:
			if v.Low < v.High { // until the first row is read
				v.value.SetFloat(v.Low)
			}
			required[v.Name] = v.value.Interface()
		}
	}
	f.brain, err = network.New(required)
	return f, err
}

func listVariables(network *grl.Network, percept *perception.Percept) (variables []*variable) {
	add := func(ports []grl.Port, described []settings.Port, deliver func(*grl.Instance, string, any) error) {
		for i, port := range ports {
			v := &variable{described[i], reflect.New(port.Type).Elem(), port.Default == nil, deliver}
			if !v.required {
				v.value.Set(reflect.ValueOf(port.Default))
			}
			variables = append(variables, v)
		}
	}
	params, inputs := network.Settings()
	add(network.Inputs(), inputs, (*grl.Instance).SetInput)
	add(network.Params(), params, (*grl.Instance).SetParam)
	for field, value := range reflect.ValueOf(percept).Elem().Fields() {
		name := text.SnakeCase(field.Name)
		if inLanguage(field) && !slices.ContainsFunc(variables, func(v *variable) bool { return v.Name == name }) {
			variables = append(variables, &variable{Port: settings.Port{Name: name, Type: field.Type, ParseActions: network.ParseActions}, value: value})
		}
	}
	return variables
}

func inLanguage(f reflect.StructField) bool { return f.IsExported() && f.Tag.Get("grl") != "-" }

func appendParts(parts []part, whole part) []part {
	inner := func(name string, port settings.Port, path ...int) part {
		return part{whole.name + "." + name, port, whole.of, slices.Concat(whole.path, path)}
	}
	switch port := whole.port; port.Type.Kind() {
	case reflect.Interface:
	case reflect.Slice:
		parts = appendParts(parts, inner("0", port.Element()))
	case reflect.Array:
		parts = append(parts, inner("x", port.Element(), 0), inner("y", port.Element(), 1))
	case reflect.Struct:
		for i := range port.Type.NumField() {
			if inLanguage(port.Type.Field(i)) {
				parts = appendParts(parts, inner(port.Field(i).Name, port.Field(i), i))
			}
		}
	default:
		parts = append(parts, whole)
	}
	return parts
}

// listIndex matches the start of "ranges.12" and of "rays[12].angle".
var listIndex = regexp.MustCompile(`^([^.\[]+)(?:\.(\d+)|\[(\d+)\])`)

// bind finds what a column names. An input and a parameter of the same name share it.
func (f *feed) bind(position int, parts []part) error {
	header := f.table.Header
	written := header.Cells[position]
	name, index := written, 0
	if match := listIndex.FindStringSubmatch(written); match != nil {
		name = match[1] + ".0" + written[len(match[0]):]
		if index, _ = strconv.Atoi(match[2] + match[3]); index >= maxListLength { // too many digits give the largest int
			return f.table.Errorf(header, "column %s is past the limit of %d elements in a list; number them from 0", text.Quote(written), maxListLength)
		}
	}
	found := filter(parts, func(p part) bool { return p.name == name })
	if found == nil {
		found = filter(parts, func(p part) bool { return strings.EqualFold(p.name, name) })
	}
	switch {
	case written == "":
		return f.table.Errorf(header, "column %d has no name; name it or remove it", position+1)
	case found == nil && spell.Nearest(name, names(parts)) == "" && f.holdsRemarks(position, parts):
		f.warnings = append(f.warnings, f.table.Errorf(header, "warning: column %s names nothing and holds only text, so it is skipped", text.Quote(written)))
	case found == nil || found[0].name != found[len(found)-1].name:
		return f.table.Errorf(header, "unknown column %s; %s", text.Quote(written), suggest(name, index, parts))
	}
	for _, p := range found {
		if f.bound[element{p.of, p.name, index}] {
			return f.table.Errorf(header, "two columns are named %s; remove one", text.Quote(written))
		}
		f.bound[element{p.of, p.name, index}] = true
		if f.columns = append(f.columns, column{p, index, position}); !slices.Contains(f.variables, p.of) {
			f.variables = append(f.variables, p.of)
		}
	}
	return nil
}

// holdsRemarks reports whether a column stands beside others, and has text but nothing that could be a value.
func (f *feed) holdsRemarks(position int, parts []part) (remarks bool) {
	for _, row := range f.table.Rows {
		cell := row.Cells[position]
		if cell == "" {
			continue
		}
		_, _, isNumber := text.Quantity(f.table.Plain(cell))
		_, isBool := text.Bool(cell)
		isEnum := slices.ContainsFunc(parts, func(p part) bool { return spell.Index(cell, p.port.Values) >= 0 })
		if _, err := f.network.ParseActions(cell); isNumber || isBool || isEnum || err == nil {
			return false
		}
		remarks = true
	}
	return remarks && len(f.table.Header.Cells) > 1
}

func names(parts []part) (all []string) {
	for _, p := range parts {
		all = append(all, p.name)
	}
	return all
}

func filter(parts []part, keep func(part) bool) (kept []part) {
	for _, p := range parts {
		if keep(p) {
			kept = append(kept, p)
		}
	}
	return kept
}

func suggest(name string, index int, parts []part) string {
	var own, within []string
	for _, p := range parts {
		if p.of.deliver != nil {
			own = append(own, p.name)
		}
		if strings.HasPrefix(strings.ToLower(p.name), strings.ToLower(name)+".") {
			within = append(within, p.name)
		}
	}
	indexed := strings.NewReplacer(".0", "."+strconv.Itoa(index)).Replace
	if within != nil {
		return indexed("give each part a column: " + strings.Join(within, ", "))
	}
	if near := spell.Nearest(name, names(parts)); near != "" {
		return fmt.Sprintf("did you mean %q?", indexed(near))
	}
	return "the first row must name columns such as " + strings.Join(append(own, "enemy.visible", "rays.0.distance", "dt"), ", ")
}

// read sets the variables from a row.
func (f *feed) read(row sheet.Row) error {
	for _, v := range f.variables {
		if v.value.Kind() == reflect.Slice {
			length := 0
			for _, c := range f.columns {
				if c.of == v && row.Cells[c.position] != "" {
					length = max(length, c.index+1)
				}
			}
			v.value.Set(reflect.MakeSlice(v.value.Type(), length, length))
		}
	}
	for _, c := range f.columns {
		if target, ok := c.target(); ok {
			if err := f.readCell(target, row, c); err != nil {
				return err
			}
		}
	}
	for _, v := range f.variables {
		if v.deliver != nil {
			if err := v.deliver(f.brain, v.Name, v.value.Interface()); err != nil {
				return err
			}
		}
	}
	return nil
}

// target returns what a column sets, unless that lies past the end of its list.
func (c column) target() (_ reflect.Value, ok bool) {
	v := c.of.value
	if v.Kind() == reflect.Slice {
		if c.index >= v.Len() {
			return v, false
		}
		v = v.Index(c.index)
	}
	for _, i := range c.path {
		if v.Kind() == reflect.Array {
			v = v.Index(i)
		} else {
			v = v.Field(i)
		}
	}
	return v, true
}

func (f *feed) readCell(target reflect.Value, row sheet.Row, c column) (err error) {
	if c.of.deliver != nil && (target.Kind() == reflect.Float64 || c.port.Values != nil) {
		return f.readSetting(target, row, c)
	}
	switch target := target.Addr().Interface().(type) {
	case *bool:
		*target, err = f.table.Bool(row, c.position)
	case *string:
		*target = row.Cells[c.position]
	case *behaviors.Action:
		if *target, err = f.network.ParseActions(row.Cells[c.position]); err != nil {
			return f.table.Want(row, c.position, "none, or actions joined with +; "+err.Error())
		}
	case *float64:
		if *target, err = f.table.Number(row, c.position); *target < 0 && c.name == "dt" && c.of.deliver == nil {
			return f.table.Want(row, c.position, "a number of seconds, 0 or more")
		}
	case *int:
		x, err := f.table.Number(row, c.position)
		if err != nil || x != math.Trunc(x) || math.Abs(x) > math.MaxInt32 {
			return f.table.Want(row, c.position, "a whole number of up to 9 digits")
		}
		*target = int(x)
	}
	return err
}

// readSetting reads a number, which may have a unit, or the name of an enum's value.
func (f *feed) readSetting(target reflect.Value, row sheet.Row, c column) error {
	cell := row.Cells[c.position]
	var written any = cell
	if c.port.Values == nil {
		unit := cell[strings.LastIndexAny(cell, "0123456789")+1:]
		if _, _, known := text.Quantity("1" + unit); !known || unit == cell {
			unit = ""
		}
		row.Cells[c.position] = strings.TrimSuffix(cell, unit) // the sheet knows the decimal mark, but no units
		x, err := f.table.Number(row, c.position)
		row.Cells[c.position] = cell
		if err != nil {
			return err
		}
		if written = x; unit != "" {
			written = fmt.Sprint(x, unit)
		}
	}
	c.port.Name = fmt.Sprintf("column %d (%s)", c.position+1, text.Quote(f.table.Header.Cells[c.position]))
	converted, err := c.port.Convert(written)
	if err != nil {
		return f.table.Errorf(row, "%v", err)
	}
	target.Set(converted)
	return nil
}
