package worktree

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// includeFile has patterns as in .gitignore, at the top of a checkout.
const includeFile = ".worktreeinclude"

// include copies the ignored files that includeFile matches from this checkout to a new one.
// It returns those that git does not ignore there, as when .gitignore has yet to be committed.
func (g git) include(to string) (unignored []string, err error) {
	from, err := g.text("rev-parse", "--show-toplevel")
	if err != nil {
		return nil, nil // a bare repository has no files
	}
	wanted, err := g.in(from).includedFiles()
	if len(wanted) == 0 {
		return nil, err
	}
	// A symlink that the branch has must not lead a copy elsewhere.
	root, err := os.OpenRoot(to)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	for _, name := range wanted {
		err := copyInto(root, name, filepath.Join(from, name))
		isTheBranchsOwn := errors.Is(err, fs.ErrExist)
		if err != nil && !isTheBranchsOwn {
			return nil, err
		}
	}
	untracked, err := g.in(to).untracked()
	return slices.DeleteFunc(untracked, func(name string) bool {
		_, wasCopied := slices.BinarySearch(wanted, name)
		return !wasCopied
	}), err
}

// includedFiles returns them sorted.
func (g git) includedFiles() ([]string, error) {
	saved, err := os.ReadFile(filepath.Join(g.dir, includeFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	patterns, _, decodeErr := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err := cmp.Or(err, decodeErr); err != nil {
		return nil, err
	}
	lines := strings.ReplaceAll(string(patterns), "\r", "\n")
	matched, err := g.reading(lines).list("ls-files", "-z", "--others", "--ignored", "--exclude-from=/dev/stdin")
	if len(matched) == 0 {
		return nil, err
	}
	matched = slices.DeleteFunc(matched, isRepository)
	ignored, err := g.reading(strings.Join(matched, "\x00")).list("check-ignore", "-z", "--stdin")
	if saysNo(err) {
		return nil, nil
	}
	slices.Sort(ignored)
	return ignored, err
}

func copyInto(root *os.Root, name, source string) error {
	info, err := os.Lstat(source)
	if err := cmp.Or(err, root.MkdirAll(filepath.Dir(name), 0o777)); err != nil {
		return err
	}
	if info.Mode().Type() == fs.ModeSymlink {
		target, err := os.Readlink(source)
		if err != nil {
			return err
		}
		return root.Symlink(target, name)
	}
	original, err := os.Open(source)
	if err != nil {
		return err
	}
	defer original.Close()
	copied, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, original)
	return cmp.Or(err, copied.Close())
}
