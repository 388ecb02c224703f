"""A newcomer can tell what to do."""

import re

from playwright.sync_api import FilePayload, expect

from .visitor import DESK, PHONE, Visitor, on


@on(DESK, PHONE)
def the_page_tells_the_turn_the_aim_and_why_not(visitor: Visitor) -> None:
    visitor.page.goto(visitor.address)
    # Without a server, a newcomer picks the first game.
    visitor["#welcome .cover, #work[aria-busy=false] #status"].first.click()
    visitor.wait()
    visitor["#game"].click()
    visitor[".cover"].filter(has_text="Wolf and sheep").click()
    expect(visitor["#status"]).to_have_text("Wolf to move")
    expect(visitor[".prompt .figure svg"]).to_be_visible()
    expect(visitor["#aim"]).to_contain_text("trapping it")
    visitor.press("Rules")
    expect(visitor["dialog figure svg"]).to_have_count(2)
    visitor.press("Close")

    visitor.visit(game="chess", moves="e4~f5~Qh5")
    expect(visitor["#status"]).to_have_text("Black to move, in check")
    expect(visitor["#board .check"]).to_be_visible()
    expect(visitor[".target"]).to_have_count(1)
    visitor.drag("g8", "f6")
    expect(visitor[".refusal"]).to_have_text("Black's king would be in check")
    visitor.sees_whole(".refusal")
    expect(visitor[".dragged"]).to_have_count(0)

    visitor.visit(game="halma", variant="four")
    expect(visitor[".seat"].filter(has_text="with C")).to_contain_text("A")


@on(DESK, PHONE)
def sinpins_choices_are_words(visitor: Visitor) -> None:
    visitor.visit(game="sinpin", mode="analyse")
    visitor.pick("k2")
    choices = visitor[".bubble button"]
    expect(choices.first).to_have_text(re.compile(r"^Card \d: .*right.*, to k2$"))
    visitor.sees_whole(".bubble")
    choices.filter(has_text="Card 2: 2 right").click()
    visitor.sees_moves("card 2: 2 right, to k2")


@on(DESK)
def a_pasted_text_picks_its_game_and_one_of_a_files_games(visitor: Visitor) -> None:
    visitor.visit(game="chess")
    visitor.page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", text);
          dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        "(;SZ[19]KM[5.5];B[pd])",
    )
    expect(visitor["#facts h2"]).to_have_text("Go19x19 · komi 5.5")
    visitor.paste('[White "Ada"]\n1. e4 *\n\n[White "Bo"]\n1. d4 *')
    visitor["#games button"].filter(has_text="Bo").click()
    visitor.sees_moves("d4")
    visitor.open("r3k3/8/8/8/8/8/8/R3K3 w")
    visitor.pick("a1", "b1")
    visitor.reload()
    expect(visitor["#warnings"]).to_contain_text("neither side may castle")


@on(DESK)
def a_file_opens_in_any_encoding_and_at_any_length(visitor: Visitor) -> None:
    def choose(contents: bytes) -> None:
        visitor.press("Open")
        file: FilePayload = {"name": "games", "mimeType": "text/plain", "buffer": contents}
        visitor["input[type=file]"].set_input_files(file)

    # The name's last byte is a backslash in ASCII, which would swallow the first move.
    visitor.visit(game="chess")
    choose("(;SZ[9]EV[市民囲碁大会の決勝です]PW[鈴木五十];B[ee];W[cc])".encode("shift_jis"))
    visitor.sees_moves("E5", "C7")
    expect(visitor["#warnings"]).to_contain_text("Shift_JIS")

    games = (f'[Event "No. {n}"]\n\n1. e4 {{{"long " * 4000}}} *\n\n' for n in range(60))
    choose("".join(games).encode())
    visitor.page.get_by_label("Which part").select_option(label="Part 7 of 7")
    visitor.page.get_by_label("Find a game").fill("no. 59")
    visitor["#games button"].click()
    expect(visitor["#tags"]).to_contain_text("No. 59")


@on(DESK, PHONE)
def a_fault_stands_beside_its_cause(visitor: Visitor) -> None:
    visitor.visit(game="sinpin")
    visitor.press("New")
    visitor["[name=gems]"].fill("999")
    visitor.sees_whole(".field:has([name=gems]) .fault")
    expect(visitor.button("Start")).to_be_disabled()
    visitor.press("Close")

    visitor.paste('[Event "x"]\n\n1. e4 e5\n2. Ke3 *')
    visitor.sees_whole("dialog .fault")
    selected = "(it) => it.value.slice(it.selectionStart, it.selectionEnd)"
    assert visitor["#pasted"].evaluate(selected) == "2. Ke3 *"
    visitor.press("Close")

    # Only one sticker of the cube can be the wrong one, so that alone is marked.
    paintings: list[tuple[str, str, str | int, str, int]] = [
        ("cube", "red", 0, "row 1, column 1 of the top face is white", 1),
        ("sinpin", "teleporter", 0, "no other to lead to", 1),
        ("draughts", "black king", "d3", "d3 is a light square", 1),
    ]
    for game, brush, point, fault, marked in paintings:
        visitor.visit(game=game, mode="edit")
        visitor.press(brush)
        visitor.pick(point)
        expect(visitor["#fault"]).to_contain_text(fault)
        expect(visitor["#board .faulty"]).to_have_count(marked)
        expect(visitor["#panel .strong"].first).to_be_disabled()
        visitor.sees_whole("#board", "#fault", "#brushes")


@on(DESK, PHONE)
def the_beginners_method_teaches(visitor: Visitor) -> None:
    visitor.visit(game="cube", position="R U F' D2 L B Rw Uw'", method="beginner")
    visitor[".run.algorithm"].filter(has_text="1 of 5").first.locator("button").first.click()
    expect(visitor["#lesson dt"]).to_have_text(["Goal", "Hold", "Do", "Why"])
    expect(visitor["#lesson"]).to_contain_text("until that corner has white on top")
    expect(visitor["#advice"]).to_contain_text("the right face a quarter counter-clockwise")
    visitor.press("Short")
    visitor.press("Scramble")
    expect(visitor["#scramble"]).not_to_contain_text("Rw")
    visitor.press("Run or pause")
    expect(visitor[".prompt"]).to_contain_text("2 of")
