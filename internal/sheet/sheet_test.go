package sheet_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/sheet"
)

// read returns the number x and the flag "on" of each row, in one list.
func read(source string) ([]any, error) {
	s, err := sheet.Read("t.csv", strings.NewReader(source))
	if err != nil {
		return nil, err
	}
	columns, err := s.Columns("x", "on")
	if err != nil {
		return nil, err
	}
	var values []any
	for _, row := range s.Rows {
		x, err := s.Number(row, columns[0])
		if err != nil {
			return nil, err
		}
		on, err := s.Bool(row, columns[1])
		if err != nil {
			return nil, err
		}
		values = append(values, x, on)
	}
	return values, nil
}

func TestFormsOfCSV(t *testing.T) {
	const plain = "x,on\n1.234,1\n-0.5,0\n"
	for name, source := range map[string]string{
		"plain":           plain,
		"byte-order mark": "\uFEFF" + plain,
		"UTF-16":          "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00",
		"tabs as padding": "x,\ton\n1.234,\t1\n-0.5,\t0",
		"UTF-16 big":      "\xfe\xff\x00" + strings.Join(strings.Split(plain, ""), "\x00"),
		"CRLF":            strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(plain, "\n", "\r"),
		"semicolons":      "x;on\n1,234;TRUE\n-0,5;FALSE",
		"tabs":            "x\tnote\ton\n1,234\t\tyes\n−0,5\t\tno",
		"sep=":            "sep=;\nx;on;a,b,c,d\n1.234;1;\n-5e-1;0;",
		"blank rows":      "\n,\nx,on,,\n\n1.234,1,,\n ,,, \n-0.5,0\n\n",
		"padded":          " X , \"ON\"\n 1.234 , 1\n\"-.5\", 0 ",
		"row numbers":     ",x,on\n0,1.234,1.0\n1,-0.5,0.0",
	} {
		values, err := read(source)
		require.NoError(t, err, name)
		assert.Equal(t, []any{1.234, true, -0.5, false}, values, name)
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		"":                       "1: there are no rows",
		"PK\x03\x04\x14\x00":     "1: this is not UTF-8 text; save the file as UTF-8 CSV",
		"x\x00,\x00o\x00n\x00":   "1: this is not UTF-8 text",
		"x,on,who\n1,1,Ren\xe9":  "2: column 3: this is not UTF-8 text; save the file as UTF-8",
		"x,on,\x96\xbc\n":        "1: column 3: this is not UTF-8 text",
		"Title\nx,on\n1,1":       "2: the row ends at column 2 but the header on line 1 at column 1",
		"x,on\n1,5,1":            "2: the row ends at column 3",
		"x,on\n1":                "2: the row ends at column 1",
		"x,onn\n":                `1: no column is named "on"; rename "onn"`,
		"x,on,X\n":               `1: two columns are named "x"`,
		"x,on\n\"1,1\n2,1":       "2: a quote is out of place",
		"sep=,\nx,on\n\n,1":      `4: column 1 ("x") is empty`,
		"x,on\nNaN,1":            `2: column 1 ("x") is "NaN"`,
		"x,on\n1e999,1":          `2: column 1 ("x") is "1e999"`,
		"x,on\n\"1,234\",1":      `2: column 1 ("x") is "1,234"; write it without a mark between thousands`,
		"x;on\n0,5;1\n1.234;1":   `3: column 1 ("x") is "1.234"; write it without`,
		"x;on\n0.5;1\n1,234;1":   `3: column 1 ("x") is "1,234"; write it without`,
		"x;on\n0,5;1\n1.234,5;1": `3: column 1 ("x") is "1.234,5"`,
		"x,on\n1,2":              `2: column 2 ("on") is "2"; write true or false`,
	} {
		_, err := read(source)
		assert.ErrorContains(t, err, "t.csv:"+want)
	}
}

func TestLimits(t *testing.T) {
	for line, rows := range map[string]string{
		"10000001": strings.Repeat("\n", 10_000_000),
		"2":        strings.Repeat(",", 100_000),
		"301":      strings.Repeat(strings.Repeat(",", 99_999)+"\n", 300),
	} {
		_, err := read("x,on\n" + rows)
		assert.ErrorContains(t, err, "t.csv:"+line+": over the limit of 10000000 lines, 100000 columns or 30000000 cells")
	}
}

func FuzzRead(f *testing.F) {
	f.Add("x,on\n1.5,true\n")
	f.Add("sep=;\nx;\"on\"\n1,5;0\n")
	oneLine := regexp.MustCompile(`^t\.csv:\d+: [^\n]+$`)
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := read(source); err != nil {
			require.Regexp(t, oneLine, err.Error())
		}
	})
}
