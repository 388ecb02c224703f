"""The board does what the hand meant."""

import json

from playwright.sync_api import expect

from .visitor import DESK, PHONE, Visitor, on


@on(DESK, PHONE)
def every_game_takes_a_move_and_its_bot_answers(visitor: Visitor) -> None:
    firsts = {
        "chess": ["e2", "e4"],
        "mills": ["d2"],
        "backgammon": ["24", "18", "13", "8"],
        "halma": ["e15", "f15"],
        "halatafl": ["c5", "c4"],
        "toroidal": ["a3", "h4"],
        "sinpin": ["i2", "o2"],
        "draughts": ["c3", "d4"],
        "wolf": ["e1", "d2"],
        "tafl": ["d1", "d3"],
        "go": ["E5"],
    }
    games = [json.loads(line) for line in visitor.command("games", "--json").splitlines()]
    assert {about["game"] for about in games} == {*firsts, "cube"}
    for game, points in firsts.items():
        moves = "65" if game == "backgammon" else ""
        visitor.visit(game=game, mode="play", levels="0~1", seed="1", moves=moves)
        visitor.sees_whole("#board", "#status", ".steps")
        visitor.pick(*points)
        expect(visitor[".turn > span:last-child .ply:not(.roll)"].first, game).to_be_visible()


@on(DESK, PHONE)
def two_drags_of_two_checkers_play_both(visitor: Visitor) -> None:
    visitor.visit(game="backgammon", moves="65")
    visitor.drag("24", "18")
    visitor.drag("13", "8")
    visitor.sees_moves("65", "24/18 13/8")


@on(DESK, PHONE)
def the_only_piece_that_can_move_takes_a_click_before_its_target(visitor: Visitor) -> None:
    visitor.visit(game="backgammon", moves="21~24/23 13/11~64~24/14*~31")
    visitor.pick("bar", "22", "8", "7")
    expect(visitor["#moves .ply"].last).to_have_text("bar/22 8/7")
    # In the middle of a chain, a click on the piece does not end the move.
    visitor.visit(game="halatafl", position="ggg/3/2g1g2/3g3/3f3/3/3 f")
    visitor.pick("d3", "d5", "d5", "f5")
    visitor.sees_moves("d3xd5xf5")
    visitor.keys("Home")
    visitor.pick("d5")
    visitor.press("End the move")
    expect(visitor[".variation .ply"]).to_have_text("1…d3xd5")


@on(DESK, PHONE)
def a_match_waits_between_its_games_and_reopens_whole(visitor: Visitor) -> None:
    position = "XGID=-A----------------------b-:0:0:-1:21:0:1:0:3:10"
    visitor.visit(game="backgammon", mode="play", levels="0~0", position=position, seed="1")
    visitor.pick("1", "off", "1", "off")
    expect(visitor["#status"]).to_have_text("The game is over, and the match goes on")
    expect(visitor["#advice"]).to_have_text("Match to 3: White 2, Black 0")
    visitor.press("Next game")
    expect(visitor["#moves .ply"]).to_have_count(3)
    expect(visitor["#notes"]).to_contain_text("the Crawford game")
    record = visitor.save().read_text()
    assert " Game 2\n" in record, record
    visitor.forget()
    visitor.visit(game="chess")
    visitor.paste(record)
    expect(visitor["#moves .ply"]).to_have_count(3)


@on(DESK)
def a_double_click_makes_one_move(visitor: Visitor) -> None:
    def click_twice(name: str) -> None:
        """The second click comes once the next position is there, which is the worst time."""
        box = visitor.button(name).bounding_box()
        assert box
        visitor.page.mouse.move(box["x"] + box["width"] - 5, box["y"] + 5)
        for count in [1, 2]:
            visitor.page.mouse.down(click_count=count)
            visitor.page.mouse.up(click_count=count)
            expect(visitor["#moves .ply"].first).to_be_visible()
            visitor.wait()

    visitor.visit(game="go", mode="play", levels="0~0")
    click_twice("Pass")
    visitor.sees_moves("pass")
    visitor.visit(game="backgammon", mode="play", levels="0~0", rule="cube=true", seed="1")
    visitor.button("No double").dblclick()
    expect(visitor["#moves .ply"]).to_have_count(2)
    visitor.reload()
    expect(visitor["#moves .ply"].first).to_have_text("no double")
    visitor.visit(game="backgammon", mode="play", levels="0~0", rule="cube=true", seed="2")
    click_twice("Double")
    visitor.sees_moves("double")


@on(PHONE)
def a_swipe_scrolls_and_a_small_point_needs_a_second_tap(visitor: Visitor) -> None:
    visitor.visit(game="go", variant="19x19", mode="play", levels="0~0")
    visitor.pick("D4")
    expect(visitor["#advice"]).to_contain_text("Tap D4 again")
    visitor.pick("E4", "E4")
    visitor.sees_moves("E4")
    visitor.drag("K3", "K17")
    visitor.page.wait_for_function("() => scrollY > 0")
    visitor.sees_moves("E4")


@on(DESK, PHONE)
def the_step_buttons_stay_where_they_are(visitor: Visitor) -> None:
    visitor.visit(game="chess")
    visitor.open(f"1. e4 {{{'Long words. ' * 60}}} e5 (1... c5) 2. Nf3 {{Short.}} Nc6 *")
    visitor.press("To the start")
    box = visitor.button("One move on").bounding_box()
    for move in ["e4", "e5", "Nf3", "Nc6"]:
        visitor.press("One move on")
        expect(visitor["#moves [aria-current=true]"]).to_have_text(move)
        assert visitor.button("One move on").bounding_box() == box


@on(DESK)
def a_promotion_is_entered_by_keys_alone(visitor: Visitor) -> None:
    visitor.visit(game="chess", position="4k3/P7/8/8/8/8/8/4K3 w - -")
    visitor.keys("k", *["ArrowUp"] * 6, "Enter", "ArrowUp", "Enter")
    expect(visitor[".bubble button"]).to_have_count(4)
    expect(visitor[".bubble button"].first).to_be_focused()
    visitor.button("a8=R+").press("Enter")
    visitor.sees_moves("a8=R+")
    visitor.keys("m", "K", "e", "7", "Enter")
    visitor.sees_moves("a8=R+", "Ke7")


@on(DESK)
def a_game_is_played_taken_back_and_reviewed(visitor: Visitor) -> None:
    visitor.visit(game="chess", mode="play", levels="0~0")
    visitor.pick("e2")
    expect(visitor[".target"]).to_have_count(2)
    visitor.pick("e4", "e7", "e5", "d1", "h5", "a7", "a6")
    visitor.press("Take back")
    visitor.pick("b8", "c6", "f1", "c4", "g8", "f6")
    visitor.press("Hint")
    expect(visitor["#advice"]).to_have_text("Hint: Qxf7#")
    visitor.drag("h5", "f7")
    expect(visitor["#status"]).to_have_text("White wins: checkmate")
    visitor.press("Review")
    visitor[".summary .blunder:enabled"].last.click()
    expect(visitor["#moves [aria-current=true] > span"]).to_have_text("Nf6??")
    expect(visitor[".comment.blunder"]).to_contain_text("to #1")
