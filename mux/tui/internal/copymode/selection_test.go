package copymode

import "testing"

func TestSelectionIsShownAndCopied(t *testing.T) {
	for _, c := range []struct{ name, output, keys, shown, copied string }{
		{"both ends are included", "abcd", "g l v l", "a[bc]d||", "bc"},
		{"backwards", "abcd", "h space hh", "a[bcd]||", "bcd"},
		{"hard rows lose trailing blanks", "ab\x1b[41m  \x1b[m\n\ncd", "g v jj", "[ab    ]|[      ]|[c]d", "ab\n\nc"},
		{"soft wraps join and keep blanks", "abcde fg", "g v $", "[abcde ]|[fg]|", "abcde fg"},
		{"a wide character that wrapped early adds no blank", "abcde日本", "g v $", "[abcde ]|[日本]|", "abcde日本"},
		{"characters are whole", "日e\u0301本", "g v ll", "[日e\u0301本]||", "日e\u0301本"},
		{"V takes the whole line", "abcdefgh\ni", "k V", "[abcdef]|[gh    ]|i", "abcdefgh"},
		{"a rectangle", "abcd\ne\nijkl", "g l ctrl+v jj l", "a[bc]d|e[  ]|i[jk]l", "bc\n\njk"},
		{"a rectangle takes what it cuts", "abcd\n日本\nijkl", "g l ctrl+v jj l", "a[bc]d|[日本]|i[jk]l", "bc\n日本\njk"},
		{"a rectangle may end beyond its row", "abcd\ne", "g ctrl+v j ll", "[abc]d|[e  ]|", "abc\ne"},
		{"o moves the other end", "abcd", "g l v l o h", "[abc]d||", "abc"},
		{"another shape keeps the anchor", "ab\ncd", "g l V j v", "a[b    ]|[cd]|", "b\ncd"},
		{"the same shape ends it", "ab", "g v l v", "ab||", ""},
		{"it shows on reversed text", "\x1b[7mabc", "g l v", "[a]b[c]||", "b"},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := open(6, 3, c.output)
			if keys(v, c.keys); picture(v) != c.shown {
				t.Errorf("shows %q, want %q", picture(v), c.shown)
			}
			if got := keys(v, "y"); got != (Result{true, c.copied}) {
				t.Errorf("got %#v, want to copy %q and exit", got, c.copied)
			}
		})
	}
}
