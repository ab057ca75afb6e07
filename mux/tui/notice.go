package tui

import (
	"time"

	"charm.land/lipgloss/v2"

	"github.com/mytty-go/mytty/vt"
)

// A notice stays for noticeTime, and readingTime more for each column.
const noticeTime, readingTime = 2 * time.Second, 80 * time.Millisecond

// inform shows text in the status line for a while.
func (m *model) inform(text string) {
	m.show(m.theme.plain.Reverse(true).Render(" " + vt.Printable(text) + " "))
}

func (m *model) complain(text string) {
	m.show(m.theme.bad.Reverse(true).Render(" " + vt.Printable(text) + " "))
}

func (m *model) show(notice string) {
	m.notices++
	m.notice = notice
	n := m.notices
	m.after(noticeTime+time.Duration(lipgloss.Width(notice))*readingTime, func() {
		if n == m.notices {
			m.notice = ""
		}
	})
}
