package tabs

// A tab keeps its number until it is moved. Each project counts from 0, and a new tab fills the first gap.

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/ctl"
)

const unnumbered = -1

// Numbered returns a project's tab with this number, or nil.
func (s *Set) Numbered(p *Project, number int) *Tab {
	for _, t := range s.TabsOf(p) {
		if t.number == number {
			return t
		}
	}
	return nil
}

func (s *Set) firstFreeNumber(p *Project) int {
	own := s.TabsOf(p)
	for i, t := range own {
		if t.number != i {
			return i
		}
	}
	return len(own)
}

func inBarOrder(a, b *Tab) int {
	return cmp.Or(cmp.Compare(a.project.rank, b.project.rank), cmp.Compare(a.number, b.number))
}

// Renumber moves a tab along its project's bar. If the number is taken, the tabs between shift to make room.
func (s *Set) Renumber(t *Tab, number int) error {
	own := s.TabsOf(t.project)
	if highest := own[len(own)-1].number; number < 0 || number > highest {
		return ctl.InvalidRequest.Errorf("there is no place %d; the tabs are numbered 0 to %d", number, highest)
	}
	holder := s.Numbered(t.project, number)
	if holder == nil {
		t.number = number
	} else {
		step := cmp.Compare(number, t.number)
		for i := slices.Index(own, t) + step; t.number != number; i += step {
			t.number, own[i].number = own[i].number, t.number
		}
	}
	slices.SortFunc(own, inBarOrder)
	return nil
}

// TakeNumber gives a tab a number that no other has, which may be past the last.
func (s *Set) TakeNumber(t *Tab, number int) error {
	const highest = 9999
	if holder := s.Numbered(t.project, number); number < 0 || number > highest || holder != nil && holder != t {
		return ctl.InvalidRequest.Errorf("%d is not a free number from 0 to %d", number, highest)
	}
	own := s.TabsOf(t.project)
	t.number = number
	slices.SortFunc(own, inBarOrder)
	return nil
}
