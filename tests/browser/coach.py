"""A review's reasons, practice, and the pages that `annotate` and `study` write."""

import json
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from .visitor import DESK, PHONE, Visitor, on

GAME = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 2. Nf3 Nc6 3. Nxe5 Nxe5 4. Qh5 d6 5. Qxf7+ Kxf7 0-1\n\n'


def show_file(visitor: Visitor, path: Path) -> None:
    address = f"{visitor.address}written.html"
    visitor.page.route(address, lambda route: route.fulfill(path=path))
    visitor.page.goto(address)


@on(DESK, PHONE)
def a_review_says_why_and_its_errors_are_practised(visitor: Visitor) -> None:
    visitor.visit(game="chess")
    visitor.open(GAME)
    visitor.press("Review")
    expect(visitor["#moves"]).to_contain_text("It loses a queen for a pawn: the queen on f7 hangs.")
    expect(visitor["#moves"]).to_contain_text("Errors of white, by kind: hanging piece 2")
    expect(visitor["#opening"]).to_have_text("Irish Gambit")
    visitor.press("Practise White's mistakes")
    expect(visitor["#puzzle"]).to_contain_text("Ann played Nxe5 here.")
    visitor.drag("f1", "a6")
    expect(visitor["#remark"]).to_contain_text("the bishop on a6 hangs")
    expect(visitor["#solution"]).to_have_count(0)
    visitor.press("Try again")
    visitor.page.evaluate("scrollTo(0, 0)")
    visitor.pick("b1", "c3")
    expect(visitor["#remark"]).to_contain_text("Right")

    # The first answer was wrong, so the puzzle is still due, after the others.
    visitor.reload()
    expect(visitor["#puzzle"]).not_to_contain_text("Nxe5")
    while "Nxe5" not in (task := visitor["#puzzle b"].first.inner_text()):
        visitor.press("Solution")
        expect(visitor["#board .best"]).to_be_visible()
        visitor.press("Next")
        expect(visitor["#puzzle b"].first).not_to_have_text(task)
    visitor.press("Done")
    expect(visitor["#opening"]).to_have_text("Irish Gambit")


@on(DESK, only="server")
def the_page_and_the_terminal_share_a_deck(visitor: Visitor) -> None:
    with tempfile.TemporaryDirectory() as folder:
        games, deck = Path(folder, "games.pgn"), Path(folder, "deck.json")
        games.write_text("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0")
        flags = ["--player", "black", "--deck", str(deck), "--serve", "--port", "0", "--json"]
        command = [visitor.program, "practice", "chess", str(games), *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout and visitor.page.context.browser
                own = replace(visitor, page=visitor.page.context.browser.new_page())
                own.follow(json.loads(server.stdout.readline())["url"])
                own.keys("h")
                expect(own["#board .clue"]).to_be_visible()
                with own.page.expect_response("**/api/deck"):
                    own.keys("m", "g", "6", "Enter")
                expect(own["#standing"]).to_contain_text("The next puzzle is due")
                own.press("Analyse")
                expect(own["#moves .variation"].first).to_be_visible()
                own.page.close()
            finally:
                server.kill()
        assert json.loads(deck.read_text())["cards"][0]["progress"]["streak"] == 1


@on(DESK, PHONE)
def a_long_page_has_its_totals_on_top_and_unpacks_a_game(visitor: Visitor) -> None:
    with tempfile.TemporaryDirectory() as folder:
        games, page = Path(folder, "games.pgn"), Path(folder, "review.html")
        games.write_text(GAME * 7)
        visitor.command("annotate", "chess", games, "--depth=4", "--player=Ann", "--html", page)
        show_file(visitor, page)
    visitor.sees_whole(".totals h2")
    expect(visitor[".totals"]).to_contain_text("Ann: 7 games")
    visitor["summary"].last.click()
    expect(visitor["details"].last).to_contain_text("the queen on f7 hangs")
    expect(visitor["details"].first).not_to_contain_text("hangs")


@on(DESK)
def a_study_replays_a_game_of_each_variant(visitor: Visitor) -> None:
    with tempfile.TemporaryDirectory() as out:
        flags = ["--vary", "variant=six,nine", "--games=4", "--nodes=20"]
        visitor.command("study", "mills", *flags, "--out", out)
        show_file(visitor, Path(out, "report.html"))
    expect(visitor["#board svg > g[transform]"]).to_have_count(16)
    visitor["#rows tr"].last.click()
    expect(visitor["#players"]).to_have_text("Game 2: variant=nine")
    visitor.keys("Home", "ArrowRight")
    expect(visitor["#board .changed"]).to_have_count(1)


@on(DESK)
def a_link_keeps_the_ladder_rule_that_it_was_played_by(visitor: Visitor) -> None:
    level = "a1:3:0:123456,a1:3:0:123456 r 1 - H..../H..../HA..O/#####"
    visitor.visit(game="sinpin", position=level.replace("a1", "a2"), moves="2ud", mode="analyse")
    expect(visitor["#moves .ply"]).to_have_count(1)
    expect(visitor["#facts h2"]).to_contain_text("ladder-turns")
    visitor.visit(game="sinpin", mode="analyse")
    visitor.keys("m", "1", "r", "Enter", "Escape")
    expect(visitor["#moves .ply"]).to_have_count(1)
    link = visitor.shared("link")
    visitor.forget()
    visitor.follow(link)
    visitor.reload()
    expect(visitor["#moves .ply"]).to_have_count(1)
    expect(visitor["#facts h2"]).not_to_contain_text("ladder-turns")
