"""A server that is slow, and one that fails."""

from playwright.sync_api import Route, expect

from .visitor import DESK, PHONE, Visitor, on


@on(DESK, PHONE, only="server")
def nothing_is_played_on_a_board_that_is_out_of_date(visitor: Visitor) -> None:
    visitor.visit(game="go", mode="play", levels="0~0")
    held: list[Route] = []
    visitor.page.route("**/api/board", lambda route: held.append(route), times=1)
    with visitor.page.expect_request("**/api/board"):
        visitor.pick("E5")
    expect(visitor["#board"]).to_contain_class("waiting")
    expect(visitor.button("Pass")).to_have_count(0)
    visitor.page.mouse.click(*visitor.middle("C3"))
    held.pop().continue_()
    visitor.pick("G7")
    visitor.sees_moves("E5", "G7")


@on(DESK, only="server")
def a_late_answer_is_not_played_in_another_position(visitor: Visitor) -> None:
    held: list[Route] = []
    visitor.page.route("**/api/move", lambda route: held.append(route), times=1)
    visitor.visit(game="chess", mode="play", levels="0~1")
    with visitor.page.expect_request("**/api/move"):
        visitor.pick("e2", "e4")
    with visitor.page.expect_event("requestfailed"):
        visitor.press("Take back")
    held.pop().continue_()
    visitor.pick("d2", "d4")
    expect(visitor["#moves .ply"]).to_have_count(2)
    expect(visitor["#moves .ply"].first).to_have_text("d4")


@on(DESK, PHONE, only="server")
def a_game_goes_on_after_any_failure(visitor: Visitor) -> None:
    def fail(route: Route) -> None:
        kind = route.request.url.rsplit("/", 1)[1]
        if kind == "move":
            route.fulfill(status=502, body="<html>Bad gateway</html>")
        elif kind == "about":
            route.fulfill(status=503, json={"error": "too busy"})
        else:
            route.abort()

    for route in ["about", "move"]:
        visitor.page.route(f"**/api/{route}", fail, times=1)
    visitor.visit(game="chess", mode="play", levels="0~1")
    visitor.page.route("**/api/{board,save}", fail)
    visitor.pick("e2", "e4")
    expect(visitor["#outage"]).to_contain_text("does not answer")
    visitor.press("Save")
    expect(visitor["#notice"]).to_contain_text("not been saved")
    visitor.page.unroute("**/api/{board,save}")
    expect(visitor["#moves .ply"]).to_have_count(2)
    expect(visitor["#outage"]).to_have_count(0)
