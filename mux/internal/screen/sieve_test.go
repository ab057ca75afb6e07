package screen

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestASieveAgreesWithItsPattern(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(count int, from ...string) string {
		var b strings.Builder
		for range random.IntN(count + 1) {
			b.WriteString(from[random.IntN(len(from))])
		}
		return b.String()
	}
	matches := 0
	for range 4000 {
		source := pick(4, "a", "ab", "K", "s", "é", "世", " ", `\n`, `\s`, `\d+`, "^", "$", `\b`, ".", "b*", "b?", "(ab|世)", "(a|)", "|", "(?i)", "(?i)ak", "[aB]", "[^a]", "a{2}", "b{0,2}", `\x{fffd}`, `\[`)
		pattern, err := Compile(source)
		if err != nil || pattern == nil {
			continue
		}
		sieve := NewSieve(pattern)
		for range 10 {
			text := pick(14, "a", "b", "A", "B", "k", "\u212a", "ſ", "É", "é", "世", " ", "\n", "\n", "1", "\xff", "[", "{")
			want := pattern.MatchString(text)
			if got := sieve.MayMatch([]byte(text)); got != want {
				t.Fatalf("%q in %q: %v", source, text, got)
			}
			if want {
				matches++
			}
		}
	}
	if matches < 1000 {
		t.Fatalf("only %d matched", matches)
	}
}

func TestASieveFindsThePatternsWords(t *testing.T) {
	for source, want := range map[string]string{
		`^BUILD (passed|failed) in \d+s$`: "BUILD ",
		`^ok (passed|failed)`:             "passed|failed",
		`panic: |FATAL`:                   "panic: |FATAL",
		`(?i)build passed`:                "build pa",
		`\w+ \d`:                          "0|1|2|3|4|5|6|7|8|9",
		`done|\w`:                         "",
	} {
		pattern, _ := Compile(source)
		var words []string
		for _, w := range NewSieve(pattern).words {
			words = append(words, string(w.text))
		}
		if got := strings.Join(words, "|"); got != want {
			t.Errorf("%q has %q", source, got)
		}
	}
}
