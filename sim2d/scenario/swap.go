package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/spell"
)

// Swap reads .grl files from the operating system, and applies them as one Event. Each takes the place of the run's
// file of the same name. If there is none, its behaviors take the place of the kinds and behaviors of the same names.
// What it uses comes from the run if the run has it, and otherwise from beside it. After an error the run is unchanged.
func (r *Run) Swap(paths ...string) error {
	event, names := Event{Files: map[string][]byte{}}, make([]string, len(paths))
	for i, file := range paths {
		source, err := files.Read(files.OS, file, files.MaxSourceBytes)
		if err != nil {
			return err
		}
		if names[i], err = r.fileLike(file); err != nil {
			return err
		}
		names[i] = cmp.Or(names[i], files.Key(file))
		if _, twice := event.Files[names[i]]; twice {
			return fmt.Errorf("%s: another file stands in for %s already; give only one", file, names[i])
		}
		event.Files[names[i]] = source
	}

	used, idle := map[string]bool{}, map[int]*grl.Program{}
	for i, file := range paths {
		program, err := r.gather(event.Files, used, file, names[i])
		_, known := r.tuning.files[names[i]]
		switch {
		case err != nil:
			return err
		case known:
		case slices.ContainsFunc(r.cast, func(m member) bool { return slices.Contains(program.Behaviors(), m.behavior) }):
			event.StandIns = append(event.StandIns, names[i])
		default:
			idle[i] = program
		}
	}
	for i, file := range paths {
		if idle[i] != nil && !used[names[i]] {
			return fmt.Errorf("%s: stands in for nothing in this run; %s", file, r.replaceable())
		}
	}
	return r.Apply(event)
}

// fileLike returns the run's .grl file whose path ends most like another, or "" if none has its name.
func (r *Run) fileLike(file string) (string, error) {
	parts := strings.Split(files.Key(file), "/")
	if _, same := r.tuning.files[files.Key(file)]; same {
		return files.Key(file), nil
	}
	var like []string
	for from := 0; from < len(parts) && len(like) == 0; from++ {
		for _, name := range slices.Sorted(maps.Keys(r.tuning.files)) {
			if strings.HasSuffix("/"+name, "/"+path.Join(parts[from:]...)) {
				like = append(like, name)
			}
		}
	}
	if len(like) > 1 {
		return "", fmt.Errorf("%s: could stand in for any of %s; put it in a folder of the same name as its original's", file, spell.List(like))
	}
	return cmp.Or(like...), nil
}

// gather compiles a file that the run is to know by a name, and adds to changed what it uses that is new.
func (r *Run) gather(changed map[string][]byte, used map[string]bool, file, name string) (*grl.Program, error) {
	return grl.LoadWith(file, func(onDisk string) ([]byte, error) { // so that errors cite the user's own paths
		if onDisk == file {
			return changed[name], nil
		}
		relative, err := filepath.Rel(filepath.Dir(file), onDisk)
		if err != nil {
			return nil, err
		}
		key := path.Join(path.Dir(name), filepath.ToSlash(relative))
		used[key] = true
		if source, ok := merged(r.tuning.files, changed)[key]; ok {
			return source, nil
		}
		source, err := files.Read(files.OS, onDisk, files.MaxSourceBytes)
		if like, _ := r.fileLike(onDisk); like != "" && errors.Is(err, fs.ErrNotExist) {
			source, err = merged(r.tuning.files, changed)[like], nil
		}
		changed[key] = source
		return source, cmp.Or(errors.Unwrap(err), err) // the compiler names the file
	})
}

// replaceable words what a file could stand in for.
func (r *Run) replaceable() string {
	behaviors := map[string]bool{}
	for _, m := range r.cast {
		behaviors[m.behavior] = true
	}
	if delete(behaviors, ""); len(behaviors) == 0 {
		return "none of its agents runs a network"
	}
	remedy := "declare a behavior with one of these names: " + spell.List(slices.Sorted(maps.Keys(behaviors)))
	if len(r.tuning.files) > 0 {
		remedy += "; or give it the name of one of these files: " + spell.List(slices.Sorted(maps.Keys(r.tuning.files)))
	}
	return remedy
}
