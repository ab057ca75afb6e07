package tabs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
)

const defaultName = "default"

// A Project is a named set of tabs. The default one is always there. Any other is there while it has a tab.
type Project struct {
	id, name  string
	directory string // empty for the default one
	rank      int    // its place among the others, which is the order of their making
}

// ID returns the project's id.
func (p *Project) ID() string { return p.id }

// Name returns the project's name.
func (p *Project) Name() string { return p.name }

// Directory returns the project's directory, if it has one.
func (p *Project) Directory() string { return p.directory }

// IsDefault reports whether it is the one that is always there.
func (p *Project) IsDefault() bool { return p.rank == 0 }

// Projects returns the projects, the default one first. The caller must not change the slice.
func (s *Set) Projects() []*Project { return s.projects }

// Default returns the project that is always there.
func (s *Set) Default() *Project { return s.projects[0] }

// FindProject returns the project with this name or id, or nil.
func (s *Set) FindProject(target string) *Project {
	for _, p := range s.projects {
		if p.name == target || strings.EqualFold(p.id, target) {
			return p
		}
	}
	return nil
}

// TabsOf returns a project's tabs, by number. The caller must not change the slice.
func (s *Set) TabsOf(p *Project) []*Tab {
	byRank := func(t *Tab, rank int) int { return cmp.Compare(t.project.rank, rank) }
	first, _ := slices.BinarySearchFunc(s.tabs, p.rank, byRank)
	end, _ := slices.BinarySearchFunc(s.tabs, p.rank+1, byRank)
	return s.tabs[first:end]
}

// NewProject returns a project that joins the set with its first tab.
func (s *Set) NewProject(name, directory string) (*Project, error) {
	if err := s.checkProjectName(name); err != nil {
		return nil, err
	}
	return s.makeProject(s.newID(), name, directory), nil
}

func (s *Set) makeProject(id, name, directory string) *Project {
	s.lastRank++
	return &Project{id: id, name: name, directory: directory, rank: s.lastRank}
}

// RenameProject gives a project a name that no other has.
func (s *Set) RenameProject(p *Project, name string) error {
	if name == p.name {
		return nil
	}
	if err := s.checkProjectName(name); err != nil {
		return err
	}
	p.name = name
	return nil
}

func (s *Set) checkProjectName(name string) error {
	if !names.IsLabel(name) || names.IsID(name) {
		return ctl.InvalidRequest.Errorf("a project's name is 1 to %d characters on one line, and not a UUID", names.MaxLabel)
	}
	if s.FindProject(name) != nil {
		return ctl.NameTaken.Errorf("a project is already named %q; choose another name", name)
	}
	return nil
}

// join adds a project that is new, or that lost its last tab while another was on its way.
// It returns the project for that tab, which is another if that has since taken the name.
func (s *Set) join(p *Project) *Project {
	if there := s.FindProject(p.name); there != nil {
		return there
	}
	s.projects = append(s.projects, p)
	slices.SortFunc(s.projects, func(a, b *Project) int { return cmp.Compare(a.rank, b.rank) })
	return p
}

func (s *Set) dropIfEmpty(p *Project) {
	if !p.IsDefault() && len(s.TabsOf(p)) == 0 {
		s.projects = slices.DeleteFunc(s.projects, func(other *Project) bool { return other == p })
	}
}
