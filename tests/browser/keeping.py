"""Nothing that a person has made is lost."""

import json
from pathlib import Path

from playwright.sync_api import expect

from .visitor import DESK, PHONE, Visitor, on

FORMATS = Path(__file__).parents[1] / "formats"
MARKUP = "<img src=x onerror=alert(1)>"
PGN = f"""[Event "{MARKUP}"]
[White "{MARKUP}"]
[ECO "C20"]

1. e4 $1 {{{MARKUP}}} (1. d4 d5 (1... Nf6 {{Open}})) 1... e5 2. Qh5 Ke7 1-0"""


@on(DESK, PHONE)
def a_record_is_saved_whole_from_within_a_side_line(visitor: Visitor) -> None:
    visitor.visit(game="mills")
    visitor.open(PGN)
    visitor.press("Review")
    expect(visitor[".comment.blunder"].last).to_be_visible()
    visitor.keys("Home", "ArrowRight")
    visitor.page.evaluate("scrollTo(0, 0)")
    visitor.pick("d7", "d5")
    expect(visitor["#moves [aria-current=true]"]).to_have_text("1…d5")
    shown, saved = visitor["#moves"].inner_text(), visitor.save()
    text = " ".join(saved.read_text().split())
    for part in ['[ECO "C20"]', "(1... Nf6 {Open})", "(1... d5)", "Ke7 $4 {Blunder", "1-0"]:
        assert part in text, text
    visitor.command("annotate", "chess", saved, "--depth", "1")
    visitor.forget()
    visitor.visit(game="go")
    visitor.press("Open")
    visitor["input[type=file]"].set_input_files(saved)
    expect(visitor["#moves"]).to_have_text(shown, use_inner_text=True)
    expect(visitor[".summary"].first).to_contain_text("%")
    expect(visitor[".seat .player"].last).to_have_text(MARKUP)
    expect(visitor["main img"]).to_have_count(0)


@on(DESK)
def what_is_saved_opens_in_the_page_and_in_the_commands(visitor: Visitor) -> None:
    for game, rules, moves in [
        ("mills", {"variant": "six", "rule": "flying=false"}, "a5~c5"),
        ("backgammon", {"rule": "cube=true"}, "double~take~65~24/13"),
        ("go", {"variant": "13x13", "rule": "komi=5.5"}, "D4~K10"),
        ("draughts", {"variant": "english"}, "11-15"),
    ]:
        visitor.visit(game=game, mode="play", levels="0~0", moves=moves, **rules)
        visitor.press("Resign")
        expect(visitor["#status"]).to_contain_text("wins: resignation")
        status, heading = visitor["#status"].inner_text(), visitor["#facts h2"].inner_text()
        saved = visitor.save()
        visitor.command("annotate", game, saved, "--nodes", "1")
        visitor.visit(game="wolf")
        visitor.open(saved.read_text())
        expect(visitor["#status"]).to_have_text(status)
        expect(visitor["#facts h2"]).to_have_text(heading, use_inner_text=True)
    for mode in ["solve", "edit"]:
        visitor.visit(game="cube", mode=mode, position="R U x", method="beginner")
        position, saved = visitor.shared("position"), visitor.save()
        assert '"length":2' in visitor.command("solve", "cube", "--file", saved, "--json")
        visitor.visit(game="wolf")
        visitor.open(saved.read_text())
        assert visitor.shared("position") == position


@on(DESK)
def a_move_that_is_tried_stays_out_of_the_game(visitor: Visitor) -> None:
    visitor.visit(game="chess", mode="play", levels="0~1", moves="e4~e5")
    visitor.press("Analyse")
    visitor.pick("g1", "f3")
    expect(visitor[".variation"]).to_have_text("2.Nf3")
    visitor.press("Play")
    expect(visitor["#status"]).to_have_text("White to move")
    visitor.sees_moves("e4", "e5")

    asked: list[str] = []
    visitor.page.on("request", lambda sent: asked.append(sent.url))
    visitor.open("1. d4 *")
    visitor.press("Play")
    visitor.pick("d7")
    expect(visitor[".refusal"]).to_contain_text("play on from here")
    assert not any(url.endswith("api/move") for url in asked)
    visitor.press("Play on from here, as a new game")
    expect(visitor.button("Take back")).to_be_visible()
    visitor.pick("d7", "d5")
    expect(visitor["#moves .ply"]).to_have_count(3)
    visitor.page.go_back()
    visitor.sees_moves("d4")


@on(DESK, PHONE)
def a_new_game_leaves_the_old_one_on_the_shelf_and_back_returns(visitor: Visitor) -> None:
    visitor.visit(game="mills", mode="play", levels="0~0", moves="d2~d6")
    visitor.press("New")
    visitor.page.get_by_role("switch", name="three men").uncheck()
    visitor.press("Start")
    visitor.sees_moves()
    visitor.pick("a1")
    visitor.paste("(see above)")
    expect(visitor["dialog .fault"]).to_contain_text("no record")
    visitor.press("Close")
    visitor.sees_moves("a1")
    visitor.page.go_back()
    visitor.sees_moves("d2", "d6")
    visitor.page.go_forward()
    visitor.sees_moves("a1")
    visitor.reload()
    works = visitor.shelf()
    expect(works).to_contain_text(["flying false", "2 moves"])
    visitor["dialog"].get_by_label("Delete").last.click()
    expect(works).to_have_count(1)
    visitor.press("Undo")
    works.filter(has_text="2 moves").click()
    visitor.sees_moves("d2", "d6")


@on(DESK)
def two_tabs_keep_both_their_games(visitor: Visitor) -> None:
    visitor.visit(game="chess", moves="e4")
    other = visitor.another_tab(visitor.shared("link"))
    other.pick("c7", "c5")
    visitor.pick("e7", "e5")
    for tab, reply in [(other, "c5"), (visitor, "e5")]:
        tab.reload()
        tab.sees_moves("e4", reply)
    expect(visitor.shelf()).to_have_count(2)


@on(DESK)
def a_level_survives_resizing_and_travels_in_a_link(visitor: Visitor) -> None:
    visitor.visit(game="sinpin", mode="edit")
    visitor.press("web")
    visitor.drag("p14", "s14")
    saved = visitor.save()
    assert "WWWW/" in visitor.command("show", "sinpin", "--rule", f"level=@{saved}", "--json")
    painted = saved.read_text()
    assert painted.startswith("...............WWWW\n"), painted
    for columns in [5, 19]:
        visitor.page.get_by_label("Columns").fill(str(columns))
        visitor.keys("Enter")
        expect(visitor["[data-spot]"]).to_have_count(14 * columns)
        visitor.reload()
    link = visitor.shared("link")
    visitor.forget()
    visitor.follow(link)
    assert visitor.save().read_text() == painted
    visitor.press("Clear")
    unfinished = visitor.save().read_text()
    visitor.press("Undo")
    visitor.press("Play from here")
    expect(visitor["#status"]).to_have_text("Red to move")
    visitor.press("New")
    visitor.page.get_by_label("From the same first position").check()
    visitor.press("Start")
    expect(visitor["dialog"]).to_have_count(0)
    assert "WWWW/" in visitor.shared("position")
    visitor.open(unfinished)
    expect(visitor["#fault"]).to_contain_text("no door")


@on(DESK)
def a_link_holds_a_resignation_and_the_place_in_a_variation(visitor: Visitor) -> None:
    visitor.visit(game="chess", mode="play", levels="0~0", moves="e4~e5")
    visitor.press("Resign")
    visitor.keys("a", "ArrowLeft", "f")
    visitor.pick("c7", "c5")
    link = visitor.shared("link")
    visitor.page.wait_for_url(link)
    visitor.forget()
    # An address with a token also works without its last slash.
    visitor.follow(link.replace("/#", "#"))
    expect(visitor["#moves [aria-current=true]"]).to_have_text("1…c5")
    assert visitor.middle("a1")[1] < visitor.middle("a8")[1]
    visitor.keys("p")
    expect(visitor["#status"]).to_have_text("Black wins: resignation")
    visitor.follow(link.replace("record=", "record=x"))
    expect(visitor["#notice"]).to_contain_text("damaged")
    visitor.sees_moves("e4", "e5")


@on(DESK)
def a_full_storage_is_told_and_loses_nothing_while_the_tab_is_open(visitor: Visitor) -> None:
    visitor.visit(game="chess", moves="e4")
    visitor.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    visitor.pick("e7", "e5")
    expect(visitor["#warnings"]).to_contain_text("Save it as a file")
    visitor.open("1. d4 *")
    visitor.page.go_back()
    visitor.sees_moves("e4", "e5")


def restore(visitor: Visitor, name: str) -> str:
    """Puts a sample's storage into the browser, opens the page, and gives the sample's link."""
    sample = json.loads((FORMATS / name).read_text())
    visitor.forget()
    visitor.page.evaluate("(stored) => { Object.assign(localStorage, stored); }", sample["storage"])
    visitor.follow(visitor.address)
    return visitor.address + str(sample["link"])


@on(DESK)
def the_first_releases_storage_and_links_open(visitor: Visitor) -> None:
    link = restore(visitor, "page-1.json")
    visitor.sees_moves("e4", "e5", "Nf3")
    expect(visitor[".seat .player"]).to_have_text(["Bo", "Ada"])
    expect(visitor[".comment"]).to_have_text("develops")
    visitor.follow(link)
    assert visitor.shared("position") == "wb1/3/4/3/3 w 5 5"
    visitor.reload()
    expect(visitor.shelf()).to_have_count(2)


@on(DESK)
def the_first_releases_review_side_line_resignation_and_painting_open(visitor: Visitor) -> None:
    link = restore(visitor, "page-1-more.json")
    expect(visitor.shelf()).to_have_count(5)
    visitor.press("Close")
    assert visitor.save().read_text().startswith("W....")
    visitor.visit(game="chess")
    expect(visitor["#moves [aria-current=true]"]).to_have_text("2.e4")
    expect(visitor[".turn .mistake > span"]).to_have_text(["f3?", "g4?"])
    expect(visitor[".summary"].last).to_contain_text("%")
    visitor.visit(game="halma")
    expect(visitor["#status"]).to_have_text("A and C win: resignation")
    visitor.visit(game="cube")
    expect(visitor["#lesson"]).to_be_visible()
    expect(visitor[".prompt"]).to_contain_text("2 of 2")
    visitor.follow(link)
    expect(visitor["#moves [aria-current=true]"]).to_have_text("65")


@on(DESK)
def the_shelf_and_the_links_of_the_second_format_open(visitor: Visitor) -> None:
    link = restore(visitor, "page-2.json")
    record = visitor.shared("record")
    assert "1. e4 $1 {Best by test} {[%cal Gd2d4]} (1. d4) 1... e5 1-0" in record
    visitor.visit(game="sinpin")
    assert visitor.save().read_text().startswith("W....")
    visitor.forget()
    visitor.follow(link)
    assert visitor.shared("record") == record
    expect(visitor["#moves [aria-current=true]"]).to_have_text("e4!")


@on(DESK)
def a_link_keeps_what_a_handicap_gave_white(visitor: Visitor) -> None:
    visitor.visit(game="go", rule="handicap=2", moves="E5", mode="analyse")
    expect(visitor["#facts h2"]).to_contain_text("plain")
    visitor.visit(game="go", rule="handicap=2", mode="analyse")
    visitor.pick("D5")
    link = visitor.shared("link")
    visitor.forget()
    visitor.follow(link)
    visitor.sees_moves("D5")
    expect(visitor["#facts h2"]).not_to_contain_text("plain")
