package picture

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"
)

// The starts of font files' names, in lower case and without separators, best first.
const (
	cjkFonts = "notosansmonocjk notosanscjk sourcehansans sarasa notosanssc notosanstc notosansjp notosanskr " +
		"pingfang hiraginosansgb stheiti applesdgothicneo wqy droidsansfallback msyh notoserifcjk sourcehanserif "
	textFonts = "dejavusansmono menlo notosansmono dejavusans notosanssymbols applesymbols symbola notoemoji "
)

// want is a rune that the embedded font lacks, and whether it has two cells.
type want struct {
	r    rune
	wide bool
}

func fontFolders() []string {
	folders := []string{
		"/usr/share/fonts", "/usr/local/share/fonts", "/run/current-system/sw/share/X11/fonts",
		"/System/Library/Fonts", "/Library/Fonts",
	}
	if home, err := os.UserHomeDir(); err == nil {
		data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
		folders = append(folders, filepath.Join(data, "fonts"), filepath.Join(home, ".fonts"), filepath.Join(home, "Library", "Fonts"))
	}
	return folders
}

// findGlyphs looks for runes in the fonts under folders. Files are read in
// place, one at a time, and nothing is kept: a CJK font is 20 MB, and a screen
// needs a few kilobytes of it.
func findGlyphs(wanted map[want]bool, folders func() []string) map[want]glyph {
	if len(wanted) == 0 {
		return nil
	}
	files := fontFiles(folders())
	found := map[want]glyph{}
	// A CJK font draws many narrow symbols at full width, so for those it comes second.
	for wide, favourites := range map[bool]string{true: cjkFonts + textFonts, false: textFonts + cjkFonts} {
		missing := map[rune]bool{}
		for w := range wanted {
			if w.wide == wide {
				missing[w.r] = true
			}
		}
		for _, file := range ranked(files, strings.Fields(favourites)) {
			if len(missing) == 0 {
				break
			}
			searchFont(file, missing, func(r rune, g glyph) { found[want{r, wide}] = g })
		}
	}
	return found
}

func fontFiles(folders []string) []string {
	var files []string
	for _, folder := range folders {
		// The separator makes a folder that is a link be followed. Unreadable ones are passed over.
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
			switch strings.ToLower(filepath.Ext(path)) {
			case ".ttf", ".otf", ".ttc", ".otc":
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
					files = append(files, path)
				}
			}
			return nil
		})
	}
	return files
}

// ranked returns files with the favourites first, and bold or slanted faces after all plain ones.
func ranked(files, favourites []string) []string {
	separators := strings.NewReplacer(" ", "", "-", "", "_", "")
	styles := strings.Fields("bold italic oblique light thin medium black heavy condensed")
	ranks := make(map[string]int, len(files))
	for _, file := range files {
		name := separators.Replace(strings.ToLower(filepath.Base(file)))
		if strings.HasPrefix(name, "lastresort") { // macOS's font of placeholders has every rune
			continue
		}
		rank := slices.IndexFunc(favourites, func(start string) bool { return strings.HasPrefix(name, start) })
		if rank < 0 {
			rank = len(favourites)
		}
		if slices.ContainsFunc(styles, func(style string) bool { return strings.Contains(name, style) }) {
			rank += len(favourites) + 1
		}
		ranks[file] = rank
	}
	return slices.SortedFunc(maps.Keys(ranks), func(a, b string) int { return cmp.Or(ranks[a]-ranks[b], cmp.Compare(a, b)) })
}

// searchFont passes on the missing runes that a file has, and strikes them off.
func searchFont(path string, missing map[rune]bool, found func(rune, glyph)) {
	// A damaged font must not bring down the process and every pane in it.
	defer func() { _ = recover() }()
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	collection, err := sfnt.ParseCollectionReaderAt(file)
	if err != nil {
		return
	}
	// The faces of a collection are styles or regional forms of the same characters.
	face, err := collection.Font(0)
	if err != nil {
		return
	}
	var buffer sfnt.Buffer
	for r := range missing {
		if g, ok := loadGlyph(face, &buffer, r); ok {
			found(r, g)
			delete(missing, r)
		}
	}
}
