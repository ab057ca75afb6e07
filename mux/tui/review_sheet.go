package tui

// The part of a review that scrolls: the answer, the list of files, and each file's changes.

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

type rowKind int

const (
	plainRow rowKind = iota
	quietRow
	addedRow
	removedRow
	hunkRow
	listedFile
	fileHeading
)

// A sheetRow is styled only if it is drawn.
type sheetRow struct {
	kind rowKind
	text string
	file int
}

// A changedFile is one file's part of a patch.
type changedFile struct {
	name           string
	added, removed int
	lines          []sheetRow
}

type reviewSheet struct {
	width  int
	files  []changedFile
	rows   []sheetRow
	starts []int // of each file
}

func layOutReview(answer string, diff *ctl.AgentDiff, width int) reviewSheet {
	s := reviewSheet{width: width}
	s.rows = append(s.rows, sheetRow{})
	for line := range strings.Lines(answer) {
		s.addWrapped(plainRow, wrap(shownAsIs(line), width))
	}
	if diff == nil {
		return s
	}
	s.files = filesIn(diff.Diff)
	s.rows = append(s.rows, sheetRow{})
	if len(s.files) == 0 {
		s.rows = append(s.rows, sheetRow{kind: quietRow, text: "No file has changed."})
	}
	if diff.OmittedBytes > 0 {
		s.addWrapped(removedRow, wrap("The diff is too long, so its middle is left out here.", width))
	}
	if len(s.files) > 1 {
		for i := range s.files {
			s.rows = append(s.rows, sheetRow{kind: listedFile, file: i})
		}
		s.rows = append(s.rows, sheetRow{})
	}
	for i, file := range s.files {
		s.starts = append(s.starts, len(s.rows))
		s.rows = append(s.rows, sheetRow{kind: fileHeading, file: i})
		for _, line := range file.lines {
			s.addLine(line)
		}
		s.rows = append(s.rows, sheetRow{})
	}
	s.rows = s.rows[:len(s.rows)-min(len(s.files), 1)]
	return s
}

func (s *reviewSheet) addWrapped(kind rowKind, rows string) {
	for text := range strings.SplitSeq(rows, "\n") {
		s.rows = append(s.rows, sheetRow{kind: kind, text: text})
	}
}

// addLine folds a long line clear of the column for + and -, so that its rest cannot pass for another.
func (s *reviewSheet) addLine(line sheetRow) {
	if len(line.text) <= s.width {
		s.rows = append(s.rows, line)
		return
	}
	folded := ansi.Hardwrap(line.text, max(s.width-1, 2), true)
	s.addWrapped(line.kind, strings.ReplaceAll(folded, "\n", "\n "))
}

func shownAsIs(line string) string {
	return vt.Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    "))
}

var (
	kindsInHunk = map[byte]rowKind{'+': addedRow, '-': removedRow, '@': hunkRow, ' ': plainRow}
	// unsaid are the lines of a file's heading that tell a person nothing.
	unsaid = []string{"index ", "--- ", "+++ ", "similarity index "}
)

func filesIn(patch string) (files []changedFile) {
	var inHunk bool
	for line := range strings.Lines(patch) {
		if names, begins := strings.CutPrefix(shownAsIs(line), "diff --git "); begins {
			files = append(files, changedFile{name: newNameIn(names)})
			inHunk = false
			continue
		}
		inHunk = inHunk || strings.HasPrefix(line, "@@")
		isUnsaid := !inHunk && slices.ContainsFunc(unsaid, func(start string) bool { return strings.HasPrefix(line, start) })
		if isUnsaid || len(files) == 0 {
			continue
		}
		kind, isChange := kindsInHunk[line[0]]
		if !inHunk || !isChange {
			kind = quietRow
		}
		files[len(files)-1].add(sheetRow{kind: kind, text: shownAsIs(line)})
	}
	return files
}

func (f *changedFile) add(line sheetRow) {
	f.lines = append(f.lines, line)
	if name, isRenamed := strings.CutPrefix(line.text, "rename to "); isRenamed && line.kind == quietRow {
		f.name = name
	}
	switch line.kind {
	case addedRow:
		f.added++
	case removedRow:
		f.removed++
	}
}

// newNameIn takes "a/NAME b/NAME", where the name may have spaces. A rename has a line of its own.
func newNameIn(names string) string {
	second := strings.Trim(strings.ToValidUTF8(names[len(names)/2:], ""), ` "`)
	return strings.TrimPrefix(second, "b/")
}

func (s reviewSheet) render(t theme, row sheetRow) string {
	if row.kind != listedFile && row.kind != fileHeading {
		styles := map[rowKind]lipgloss.Style{plainRow: t.plain, quietRow: t.quiet, addedRow: t.good, removedRow: t.bad, hunkRow: t.accent}
		return styles[row.kind].Render(row.text)
	}
	file := s.files[row.file]
	counts := t.lineCounts(file.added, file.removed)
	if row.kind == listedFile {
		return spread(t.quiet.Render("· ")+file.name, counts, s.width)
	}
	return spread(t.bold.Reverse(true).Render(" "+file.name+" "), counts, s.width)
}

func (s reviewSheet) fileAfter(row int) int {
	if next, _ := slices.BinarySearch(s.starts, row+1); next < len(s.starts) {
		return s.starts[next]
	}
	return row
}

func (s reviewSheet) fileBefore(row int) int {
	if next, _ := slices.BinarySearch(s.starts, row); next > 0 {
		return s.starts[next-1]
	}
	return 0
}
