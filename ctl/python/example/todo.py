"""A to-do list in curses. The arrows move, Space or a click ticks, and q quits with the number left."""

import curses
import sys


def draw(screen: curses.window, items: list[str], done: set[int], selected: int) -> None:
    screen.erase()
    screen.addstr(0, 0, f"{len(items) - len(done)} to do", curses.A_BOLD)
    for row, item in enumerate(items):
        screen.addstr(row + 2, 0, f"[{'x' if row in done else ' '}] {item}", curses.A_REVERSE if row == selected else curses.A_NORMAL)


def run(screen: curses.window, items: list[str]) -> int:
    curses.curs_set(0)
    curses.use_default_colors()
    curses.mousemask(curses.BUTTON1_PRESSED)
    curses.mouseinterval(0)
    done: set[int] = set()
    selected = 0
    while True:
        draw(screen, items, done, selected)
        key = screen.getch()
        if key == ord("q"):
            return len(items) - len(done)
        if key == curses.KEY_DOWN:
            selected = min(selected + 1, len(items) - 1)
        elif key == curses.KEY_UP:
            selected = max(selected - 1, 0)
        elif key == ord(" "):
            done ^= {selected}
        elif key == curses.KEY_MOUSE:
            _, _, row, _, buttons = curses.getmouse()
            if buttons & curses.BUTTON1_PRESSED and row - 2 in range(len(items)):
                done ^= {row - 2}


if __name__ == "__main__":
    sys.exit(curses.wrapper(run, sys.argv[1:]))
