package ldtk

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
)

// cellValues are an IntGrid layer's, row by row. They read themselves in a fraction of the time that encoding/json takes.
type cellValues []int32

func (c *cellValues) UnmarshalJSON(data []byte) error {
	list := string(data)
	inside, isList := strings.CutPrefix(list, "[")
	*c = make(cellValues, 0, 1+strings.Count(list, ","))
	for field := range strings.SplitSeq(strings.TrimSuffix(inside, "]"), ",") {
		n, err := strconv.ParseInt(strings.TrimSpace(field), 10, 32)
		if err != nil || !isList {
			return c.unmarshalSlowly(list)
		}
		*c = append(*c, int32(n))
	}
	return nil
}

// unmarshalSlowly takes an empty list and null, and says what is wrong with the rest.
func (c *cellValues) unmarshalSlowly(list string) error {
	err := json.Unmarshal([]byte(list), (*[]int32)(c))
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		wrong.Field = "intGridCsv"
		return cellsError{wrong, list}
	}
	return err
}

// cellsError holds an error whose offset counts from the start of a list.
type cellsError struct {
	error
	list string
}

func (e cellsError) Unwrap() error { return e.error }
