import sys
from pathlib import Path

import pytest


@pytest.fixture
def todo(terminal):
    pane = terminal([sys.executable, Path(__file__).with_name("todo.py"), "Milk", "豆腐", "Tea"], cols=30, rows=8)
    pane.expect("3 to do")
    return pane


def test_keys_tick_an_item(todo):
    todo.press("down", "space")
    todo.expect(r"\[x\] 豆腐", style="reverse")
    todo.expect_snapshot("ticked.screen", styles=True)


def test_a_click_ticks_an_item(todo):
    todo.click("Tea")
    todo.expect(r"\[x\] Tea")


def test_it_exits_with_the_number_left(todo):
    todo.press("space", "q")
    todo.expect(exit_code=2)
