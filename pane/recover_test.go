package pane

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/pane/internal/shared"
)

func damageHistory(s *server) {
	sealed := s.Screen()
	sealed[len(sealed)/2] ^= 1
	blob, err := shared.NewBlob(sealed)
	must(s.t, err)
	defer blob.Close()
	s.keeper.link.Hold(s.checkpointName(), blob)
}

func damageScreen(s *server) { s.leave(recordKey(s.token, screenRecord), []byte("no checkpoint")) }

func TestADamagedCheckpointCostsOnlyHistory(t *testing.T) {
	const all = greeting + " 1 2 3"
	for name, c := range map[string]struct {
		damage  []func(*server)
		history string
	}{
		"neither": {nil, all},
		"history": {[]func(*server){damageHistory}, "3"}, // which scrolled off after the checkpoint
		"screen":  {[]func(*server){damageScreen}, all},
		"both":    {[]func(*server){damageHistory, damageScreen}, all}, // since the log has yet to wrap
	} {
		t.Run(name, func(t *testing.T) {
			inServers(t, func(s *server) {
				s.start()
				s.print("\x1b[?2004h\x1b]2;title\a\r\n1\r\n2\r\n3\r\n4\r\n5\r\n6")
				s.Resize(50, 4)
				s.checkpointNow()
				s.print("\r\n7")
				s.leave("info", s.Info())
				for _, damage := range c.damage {
					damage(s)
				}
			}, func(s *server) {
				s.recover(Position{})
				s.shows(c.history, "4 5 6 7")
				if got, want := s.Info(), left[Info](s, "info"); got != want {
					t.Errorf("got %+v, want %+v", got, want)
				}
				s.print("!")
				s.shows(c.history, "4 5 6 7!")
			})
		})
	}
}

func TestAResizeIsReplayedInItsPlaceInTheOutput(t *testing.T) {
	// Each letter goes in the last column, wherever that is by then.
	const want = "    a b"
	inServers(t, func(s *server) {
		s.start()
		s.print("\x1b[2J")
		s.Resize(5, 4)
		s.print("\x1b[1;99Ha\r")
		s.Resize(7, 4)
		s.printAsItDies("\x1b[1;99Hb")
	}, func(s *server) {
		s.recover(Position{})
		if got := s.Snapshot().Text(false); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestAScreenThatKeepsCrashingServersIsGivenUp(t *testing.T) {
	message := strings.TrimSpace(gaveUpMessage)
	strike := func(s *server, strikes int64) {
		if got := s.log.Strikes.Swap(strikes); got != 0 {
			t.Errorf("a recovery left %d strikes", got)
		}
	}
	inServers(t, func(s *server) {
		s.start()
		s.print("\r\n1\r\n2\r\n3\r\n4")
		s.checkpointNow()
		s.Resize(90, 4)
		strike(s, maxStrikes-1)
	}, func(s *server) {
		s.recover(Position{})
		s.shows(greeting, "1 2 3 4")
		strike(s, maxStrikes)
	}, func(s *server) {
		s.recover(Position{})
		s.shows("", message)
		s.print("alive")
		s.shows("", message+" alive")
		strike(s, 0)
	}, func(s *server) {
		s.recover(Position{})
		s.print("!")
		s.shows("", message+" alive!")
		if info := s.Info(); info.Cols != 90 {
			t.Errorf("it has %d columns", info.Cols)
		}
	})
}

// The program prints the replies too, so its output is a record of them.
func TestEachQueryIsAnsweredOnce(t *testing.T) {
	const first, firstReply, second, secondReply = "\x1b[5n", "\x1b[0n", "\x1b[6n", "\x1b[1;6R"
	inServers(t, func(s *server) {
		s.start()
		s.print(first)
		s.awaitOutput(0, firstReply)
		s.printAsItDies(second)
	}, func(s *server) {
		s.recover(Position{})
		s.awaitOutput(0, secondReply)
	}, func(s *server) {
		s.recover(Position{})
		s.print("end")
		want := greeting + first + firstReply + second + secondReply + "end"
		if got := string(s.log.Copy(0, s.Info().Printed)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func notifications(texts string) (output string) {
	for text := range strings.FieldsSeq(texts) {
		output += "\x1b]9;" + text + "\a"
	}
	return output
}

func TestOnlyEventsAfterThePositionAreToldAgain(t *testing.T) {
	const copies = "\x1b]52;c;Y29weQ==\a"
	// A step is told of some events, and gets as far as one of them.
	step := func(told, last string) func(*server) {
		return func(s *server) {
			s.recover(left[Position](s, "heard"))
			s.leave("heard", s.wasTold(told)[last])
		}
	}
	inServers(t, func(s *server) {
		s.start()
		s.print(notifications("a"))
		s.print(notifications("b c d")) // in one read, so that the position is within it
		s.leave("heard", s.wasTold("a b c d")["b"])
		s.printAsItDies(notifications("e f") + copies + strings.Repeat("\r", replayPiece) + notifications("g"))
	}, step("c d e f g", "c"), step("d e f g", "e"), step("f g", "g"), func(s *server) {
		s.recover(left[Position](s, "heard"))
		s.print(notifications("h"))
		s.wasTold("h")
	})
}

func TestEventsBeforeACheckpointAreNeverToldAgain(t *testing.T) {
	inServers(t, func(s *server) {
		s.start()
		s.print(notifications("a") + "\x1b]9;cut in ")
		s.checkpointNow()
		s.printAsItDies("two\a")
	}, func(s *server) {
		s.recover(Position{})
		s.wasTold("cut in two")
	})
}
