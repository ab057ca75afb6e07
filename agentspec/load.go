package agentspec

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

//go:embed providers/*.toml
var builtIn embed.FS

// Set is the known providers.
type Set struct {
	Specs []*Spec
	// Broken holds why a user's file could not be read, by its provider's name.
	Broken map[string]error
}

// Load returns the built-in providers with the user's *.toml files laid over
// them. A file is named after its provider. One that is broken changes nothing.
func Load(user fs.FS) *Set {
	set := &Set{Broken: map[string]error{}}
	embedded, _ := fs.Sub(builtIn, "providers")
	sources := map[string][][]byte{}
	for _, folder := range []fs.FS{embedded, user} {
		entries, _ := fs.ReadDir(folder, ".") // most users have no such folder
		for _, entry := range entries {
			name, isTOML := strings.CutSuffix(strings.ToLower(entry.Name()), ".toml")
			if !isTOML || strings.HasPrefix(name, ".") {
				continue
			}
			known := set.lookUp(name)
			if known != nil {
				name = known.Name
			}
			data, err := fs.ReadFile(folder, entry.Name())
			var spec *Spec
			if err == nil {
				spec, err = parse(name, append(sources[name], data))
			}
			switch {
			case err != nil:
				set.Broken[name] = fmt.Errorf("agents/%s: %w", entry.Name(), err)
				continue
			case known != nil:
				*known = *spec
			default:
				set.Specs = append(set.Specs, spec)
			}
			sources[name] = append(sources[name], data)
		}
	}
	return set
}

// parse decodes each layer over the one before.
func parse(name string, layers [][]byte) (*Spec, error) {
	spec := &Spec{Name: name}
	for _, data := range layers {
		text := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop))
		err := toml.NewDecoder(text).DisallowUnknownFields().Decode(spec)
		if unknown := (*toml.StrictMissingError)(nil); errors.As(err, &unknown) {
			line, _ := unknown.Errors[0].Position()
			return nil, fmt.Errorf("line %d: unknown key %s", line, strings.Join(unknown.Errors[0].Key(), "."))
		} else if syntax := (*toml.DecodeError)(nil); errors.As(err, &syntax) {
			line, _ := syntax.Position()
			// The rest of such a message names our types, which mean nothing to the file's author.
			problem, _, _ := strings.Cut(strings.TrimPrefix(syntax.Error(), "toml: "), " into struct field")
			return nil, fmt.Errorf("line %d: %s", line, strings.Replace(problem, "cannot decode TOML", "this key takes no", 1))
		} else if err != nil {
			return nil, err
		}
	}
	if !strings.EqualFold(spec.Name, name) {
		return nil, fmt.Errorf("name is %q, so the file must be %s.toml", spec.Name, spec.Name)
	}
	spec.Name, spec.ID, spec.Title = name, cmp.Or(spec.ID, name), cmp.Or(spec.Title, name)
	if spec.Launch.Task == nil {
		spec.Launch.Task = []string{"{task}"}
	}
	return spec, spec.validate()
}

// A name goes into hook commands, so it must mean nothing to a shell.
var plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]*$`)

func holds(args []string, placeholder string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, placeholder) })
}

func (s *Spec) validate() error {
	switch {
	case !plainName.MatchString(s.Name):
		return errors.New("name the file with ASCII letters, digits, dots, dashes and underscores")
	case s.Program == "":
		return errors.New("program is missing")
	case !holds(s.Launch.Task, "{task}"):
		return errors.New("launch.task must hold {task}")
	case len(s.Launch.Resume) > 0 && !holds(s.Launch.Resume, "{session}"):
		return errors.New("launch.resume must hold {session}")
	case s.Hooks.File != "" && !slices.Contains([]string{styleGrouped, styleFlat, stylePlugin}, s.Hooks.Style):
		return errors.New("hooks.style must be grouped, flat or plugin")
	}
	for level := range s.Access {
		if level != Review && level != WorkspaceWrite {
			return fmt.Errorf("access.%s is neither review nor workspace-write", level)
		}
	}
	for _, event := range s.Hooks.Events {
		if !slices.Contains(moments, event.Moment) {
			return fmt.Errorf("hook %s: moment %q is not one of %v", event.Name, event.Moment, moments)
		}
	}
	return nil
}

func (set *Set) lookUp(name string) *Spec {
	return set.first(func(s *Spec) bool { return strings.EqualFold(s.Name, name) || strings.EqualFold(s.ID, name) })
}

func (set *Set) first(fits func(*Spec) bool) *Spec {
	if i := slices.IndexFunc(set.Specs, fits); i >= 0 {
		return set.Specs[i]
	}
	return nil
}

// Find returns a provider by either spelling, or says why it cannot be used.
func (set *Set) Find(name string) (*Spec, error) {
	spec, key := set.lookUp(name), strings.ToLower(name)
	if spec != nil {
		key = spec.Name
	}
	if err := set.Broken[key]; err != nil || spec != nil {
		return spec, err
	}
	var names []string
	for _, s := range set.Specs {
		names = append(names, s.Name)
	}
	return nil, fmt.Errorf("unknown provider %q; use one of %s", name, strings.Join(names, ", "))
}

// Named returns the provider that calls itself name, in a report or in
// MYTTY_AGENT. One that we have no file for gets a Spec that knows nothing else.
func (set *Set) Named(name string) *Spec {
	byApp := set.first(func(s *Spec) bool { return s.Detect.StatusApp == name })
	return cmp.Or(set.lookUp(name), byApp, &Spec{Name: name, ID: name, Title: name})
}

var interpreters = []string{"node", "nodejs", "bun", "deno", "python", "python3", "sh", "bash", "dash", "zsh"}

// Detect returns the provider that a command line runs, if any.
func (set *Set) Detect(argv []string) *Spec {
	if len(argv) == 0 {
		return nil
	}
	program := argv[0]
	if slices.Contains(interpreters, path.Base(program)) {
		script := slices.IndexFunc(argv[1:], func(arg string) bool { return !strings.HasPrefix(arg, "-") }) + 1
		if script == 0 || argv[script-1] == "-c" {
			return nil
		}
		program = argv[script]
	}
	return set.first(func(s *Spec) bool {
		name := path.Base(program)
		return name == path.Base(s.Program) && !slices.Contains(interpreters, name) || slices.Contains(s.Detect.Programs, name) ||
			slices.ContainsFunc(s.Detect.Paths, func(part string) bool { return strings.Contains(program, part) })
	})
}
