"""The analysis board."""

import re

from playwright.sync_api import expect

from .visitor import DESK, PHONE, Visitor, on


def movetext(visitor: Visitor) -> str:
    return " ".join(visitor.shared("record").split("\n\n")[1].split())


@on(DESK)
def variations_are_added_promoted_and_deleted_by_keys(visitor: Visitor) -> None:
    visitor.visit(game="chess", moves="e4~e5~Nf3", ply="1")
    visitor.pick("c7", "c5")
    visitor.keys("ArrowLeft")
    visitor.pick("e7", "e6", "d2", "d4")
    visitor.keys("v")
    assert movetext(visitor) == "1. e4 e5 (1... e6 2. d4) (1... c5) 2. Nf3 *"
    visitor.keys("v", "Shift+ArrowUp", "c")
    visitor.page.keyboard.type("Sharp")
    visitor.press("!?")
    visitor.keys("Escape")
    whole = "1. e4 e6 (1... e5 2. Nf3) (1... c5 $5 {Sharp}) 2. d4 *"
    assert movetext(visitor) == whole
    visitor.keys("Home", "ArrowRight", "Delete")
    expect(visitor["#notice"]).to_contain_text("Deleted 6 moves")
    visitor.keys("Control+z")
    assert movetext(visitor) == whole


@on(DESK, PHONE)
def arrows_are_drawn_and_kept(visitor: Visitor) -> None:
    visitor.visit(game="chess", moves="e4")
    if visitor.has_touch:
        visitor.press("Draw arrows")
        visitor.page.evaluate("scrollTo(0, 0)")
        visitor.pick("g8", "f6")
    else:
        visitor.page.mouse.move(*visitor.middle("g8"))
        visitor.page.mouse.down(button="right")
        visitor.page.mouse.move(*visitor.middle("f6"))
        visitor.page.mouse.up(button="right")
    expect(visitor["#board .mark"]).to_have_count(1)
    assert movetext(visitor) == "1. e4 {[%cal Gg8f6]} *"


@on(DESK)
def the_engine_shows_lines_previews_and_the_threat(visitor: Visitor) -> None:
    visitor.visit(game="chess", moves="e4~e5~Bc4~Nc6~Qh5")
    visitor.keys("x")
    expect(visitor["#threat"]).to_have_text("Threat: Qxf7# (#1)")
    expect(visitor["#board .threat"]).to_be_visible()

    # Tables answer at once and for good, so these lines stand still.
    visitor.visit(game="wolf", mode="analyse")
    visitor.keys("l")
    expect(visitor["#effort"]).to_have_text("for Wolf · exact")
    expect(visitor["#board .best"]).to_be_visible()
    third = visitor["#lines .ply"].nth(2)
    third.hover()
    third.hover(position={"x": 3, "y": 3})
    expect(visitor["#preview .piece"]).to_have_count(5)
    third.click()
    expect(visitor["#moves .ply"]).to_have_count(3)
    expect(visitor["#score"]).to_have_text(re.compile("#-"))
    visitor.keys(" ")
    expect(visitor["#moves .ply"]).to_have_count(4)


@on(DESK, PHONE)
def a_position_is_set_up_by_hand(visitor: Visitor) -> None:
    visitor.visit(game="chess", mode="edit")
    visitor.drag("e2", "e4")
    visitor.press("black queen")
    visitor.pick("h4", "d8")
    visitor.page.get_by_label("To move").select_option("black")
    visitor.page.get_by_label("White may castle long").uncheck()
    visitor.press("Analyse this")
    expect(visitor["#status"]).to_have_text("Black to move")
    fen = "rnb1kbnr/pppppppp/8/8/4P2q/8/PPPP1PPP/RNBQKBNR b Kkq - 0 1"
    assert visitor.shared("position") == fen

    visitor.visit(game="backgammon", mode="edit")
    visitor.press("Clear")
    visitor.page.evaluate("scrollTo(0, 0)")
    visitor.pick("6", "6")
    visitor.press("black checker")
    visitor.pick("20")
    visitor.page.get_by_label("Dice").select_option("21")
    visitor.press("Analyse this")
    xgid = "XGID=-----A-------------b------:0:0:-1:21:0:0:0:0:10"
    notes = ["Pips: White 12, Black 5", "White has rolled 21", xgid]
    expect(visitor["#notes li"]).to_have_text(notes)


@on(DESK, PHONE)
def go_shows_the_lead_and_whose_each_point_will_be(visitor: Visitor) -> None:
    visitor.visit(game="go", position="4bw3/4bw3/1w2bw3/4bw3/bbbbbwwww/4bw3/4bw3/4bw3/4bw3 b -")
    visitor.switch_engine_on()
    expect(visitor["#score"]).to_have_text(re.compile(r"% \([+-]\d"))
    # The empty points, and the one dead stone.
    expect(visitor["#board .owner"]).to_have_count(56)
    visitor.sees_whole("#score")
