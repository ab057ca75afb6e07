package tmux

import (
	"fmt"
	"strconv"
	"strings"
)

// flags are a command's, and the arguments that follow them.
type flags struct {
	values map[rune][]string
	args   []string
}

// parseFlags reads as tmux does: letters may be joined, to each other and to a value, and the first other word ends them.
func parseFlags(name, known string, words []string) (flags, error) {
	f := flags{values: map[rune][]string{}, args: words}
	for len(f.args) > 0 && len(f.args[0]) > 1 && f.args[0][0] == '-' {
		word := f.take()
		if word == "--" {
			break
		}
		if err := f.readWord(name, known, word[1:]); err != nil {
			return f, err
		}
	}
	return f, nil
}

func (f *flags) take() string {
	word := f.args[0]
	f.args = f.args[1:]
	return word
}

func (f *flags) readWord(name, known, letters string) error {
	for i, letter := range letters {
		if letter == ':' || !strings.ContainsRune(known, letter) {
			return lacks(name, "-"+string(letter))
		}
		if takesValue := strings.Contains(known, string(letter)+":"); !takesValue {
			f.values[letter] = []string{""}
			continue
		}
		value := letters[i+1:]
		if value == "" && len(f.args) == 0 {
			return fmt.Errorf("command %s: -%c expects an argument", name, letter)
		}
		if value == "" {
			value = f.take()
		}
		f.values[letter] = append(f.values[letter], value)
		break
	}
	return nil
}

func (f flags) has(letter rune) bool { return f.values[letter] != nil }

// value returns the last that was given, or "".
func (f flags) value(letter rune) string {
	if !f.has(letter) {
		return ""
	}
	return f.values[letter][len(f.values[letter])-1]
}

// count returns a flag's number above zero, or fallback if it is not given.
func (f flags) count(letter rune, fallback int) (int, error) {
	if !f.has(letter) {
		return fallback, nil
	}
	n, err := strconv.Atoi(f.value(letter))
	if err != nil || n < 1 {
		return 0, fmt.Errorf("-%c takes a number above 0, not %q", letter, f.value(letter))
	}
	return n, nil
}

// cells reads a size that is either cells, or a share of whole with a % after it.
func cells(size string, whole int) (int, error) {
	digits, isShare := strings.CutSuffix(size, "%")
	n, err := strconv.Atoi(digits)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("size is invalid: %s", size)
	}
	if isShare {
		return max(n*whole/100, 1), nil
	}
	return n, nil
}
