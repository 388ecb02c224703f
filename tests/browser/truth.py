"""What is shown is true."""

import re

from playwright.sync_api import expect

from .visitor import DESK, PHONE, Visitor, on

DEAD_STONE = "2b1bw3/w1b1bw3/2b1bw3/bbbbbw3/4bwwww/bbbbbw3/4bwwww/4bw3/4bw3 b -"
COLOURS = {
    "#ffffff": "white",
    "#c8102e": "red",
    "#009b48": "green",
    "#ffd500": "yellow",
    "#ff7800": "orange",
    "#005ad2": "blue",
}
TOP, FRONT = "0,-1,0", "0,0,1"


@on(DESK, PHONE)
def go_is_counted_and_saved_without_its_dead_stones(visitor: Visitor) -> None:
    visitor.visit(game="go", mode="play", levels="0~0", position=DEAD_STONE, moves="pass")
    visitor.press("Pass")
    for winner, dead, lead in [("Black", 1, "1.5"), ("White", 0, "5.5")]:
        expect(visitor["#status"]).to_contain_text(f"{winner} wins")
        expect(visitor["#notes"]).to_contain_text(f"{winner} is ahead by {lead}")
        expect(visitor["#board .dead"]).to_have_count(dead)
        assert f"RE[{winner[0]}+{lead}]" in visitor.save().read_text()
        visitor.pick("A8")
    # Each point that is somebody's has a mark, but for the living stones.
    expect(visitor["#board [data-point] > path"]).to_have_count(
        81 - len(re.findall("[bw]", DEAD_STONE[:-4])) + 1
    )


def faces(visitor: Visitor) -> dict[str, list[str]]:
    """The colours that face each way on the screen, with the centre's first."""
    tiles = visitor[".side"].evaluate_all(
        """(sides) => sides.filter((side) => side.style.getPropertyValue("--colour")).map((side) => {
          const [block, own] = [side.parentNode, side].map((part) => getComputedStyle(part).transform);
          const { m31, m32, m33, m41, m42, m43 } = new DOMMatrix(block).multiply(new DOMMatrix(own));
          const way = `${[m31, m32, m33].map(Math.round)}`;
          return [Math.hypot(m41, m42, m43), way, side.style.getPropertyValue("--colour")];
        })"""
    )
    seen: dict[str, list[str]] = {}
    for _, way, colour in sorted(tiles):
        seen.setdefault(way, []).append(COLOURS[colour])
    return seen


@on(DESK)
def a_cube_keeps_its_colours_and_the_lesson_fits_them(visitor: Visitor) -> None:
    visitor.visit(game="cube", position="Rw", method="beginner")
    assert sorted(faces(visitor)[TOP]) == ["green"] * 6 + ["white"] * 3

    # Rw and Uw' leave green on top and orange in front. A link and the shelf both keep that.
    visitor.visit(game="cube", position="R U F' D2 L B Rw Uw'", method="beginner")
    visitor.visit(game="cube", position=visitor.shared("position"), method="beginner")
    visitor.reload()
    assert [faces(visitor)[way][0] for way in [TOP, FRONT]] == ["green", "orange"]
    expect(visitor["#lesson"]).to_be_visible()
    for run in visitor[".run.algorithm"].all()[::6]:
        run.locator("button").first.click()
        held = re.search(r"Hold (\w+) on top and (\w+) in front", visitor["#lesson"].inner_text())
        assert held and [faces(visitor)[way][0] for way in [TOP, FRONT]] == [*held.groups()]
    visitor.keys("End")
    expect(visitor["#status"]).to_have_text("Solved")
    assert [len(set(colours)) for colours in faces(visitor).values()] == [1] * 6


@on(DESK, PHONE)
def a_step_a_method_and_the_small_cube_end_as_they_say(visitor: Visitor) -> None:
    visitor.visit(game="cube", position="R' U' F D2 L B' R2 U F L' D B2")
    visitor["[aria-label=Step]"].select_option("cross")
    visitor["[aria-label=Colour]"].select_option("white")
    expect(visitor[".choices button.bare"].first).to_contain_text("white")
    visitor[".choices button.bare"].nth(2).click()
    visitor.reload()
    expect(visitor[".choices button.bare"].nth(2)).to_have_attribute("aria-pressed", "true")
    visitor.press("Go on from there")
    expect(visitor[".choices"]).to_contain_text("nothing to do")
    assert faces(visitor)[TOP][:5] == ["white"] * 5

    visitor["[aria-label=Case]"].select_option("pll-t")
    expect(visitor["#scramble"]).not_to_contain_text("R' U' F D2 L B' R2")
    visitor.press("CFOP")
    expect(visitor["#twists"]).to_contain_text(re.compile(r"PLL\d+ turnsT"))
    assert faces(visitor)[TOP] == ["white"] * 9
    for variant, stickers in [("standard", 9), ("2x2", 4)]:
        visitor.visit(game="cube", variant=variant, position="R U' F2 D", method="roux")
        expect(visitor["#status"]).to_contain_text("Next")
        visitor.keys("End")
        expect(visitor["#status"]).to_have_text("Solved")
        assert all(colours == colours[:1] * stickers for colours in faces(visitor).values())


@on(DESK)
def the_bar_and_the_scores_are_of_the_position_and_keep_their_sign(visitor: Visitor) -> None:
    bar, score = visitor["#bar"], visitor["#score"]
    visitor.visit(game="chess", position="4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - -", moves="a3")
    visitor.switch_engine_on()
    for key in ["ArrowLeft", "ArrowRight"]:
        visitor.keys(key)
        expect(score).to_have_text(re.compile(r"^(\+|#\d)"))
        expect(bar).to_have_attribute("aria-valuenow", re.compile(r"^(9\d|100)$"))
    visitor.open("XGID=-BB--------------o--------:0:0:1:00:0:0:0:0:10")
    expect(visitor["#status"]).to_have_text("Black to roll")
    expect(score).to_have_text(re.compile("^-"))
    expect(bar).to_have_attribute("aria-valuenow", "0")
    visitor.visit(game="sinpin", rule="movement=die")
    expect(visitor["#effort"]).to_contain_text("no value")
    expect(bar).to_contain_class("empty")


@on(DESK)
def a_hit_checker_and_the_doubling_cube_are_in_view(visitor: Visitor) -> None:
    visitor.visit(game="backgammon", moves="21~24/23 13/11~31~8/5 6/5~62~24/16~41")
    visitor.drag("13", "9")
    expect(visitor["#advice"]).to_contain_text("Go on")
    expect(visitor["#board .piece"]).to_have_count(30)
    visitor.visit(game="backgammon", rule="cube=true", moves="double~take")
    expect(visitor["#board .stake"]).to_have_text("2")
