"""Markup in a text, refusals, and a server that is gone or wants a token."""

from pathlib import Path

from explorer import Explorer, serve
from playwright.sync_api import Route, expect

PAIR = ("The dog barked.", "An animal barked.")


def test_markup_stays_text(explorer: Explorer) -> None:
    page = explorer.page
    markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>&amp;'
    text = f"The <u>dog</u> {markup} chased a ball."
    explorer.check(text, text)
    expect(explorer.forest).to_be_visible()
    expect(page.locator("#source")).to_have_text(text)
    expect(explorer.claims).to_contain_text([markup])
    page.get_by_label("Word, in its dictionary form").fill(markup)
    explorer.button("Show rules").click()
    expect(page.get_by_role("heading", name=f"From “{markup}”")).to_be_visible()
    expect(page.locator("main").locator("img, script, u")).to_have_count(0)
    expect(page).to_have_title("rte proof explorer")


def test_a_refused_pair_gives_its_cause_and_clears_the_last_verdict(explorer: Explorer) -> None:
    explorer.expects_failed_requests = True
    explorer.example()
    explorer.check("The dog barked.", "...")
    expect(explorer.error).to_contain_text("the hypothesis has no words")
    expect(explorer.claims).to_have_count(0)

    explorer.check("The dog barked.", "It barked. " * 10_000)
    expect(explorer.error).to_contain_text("too large")
    expect(explorer.error).to_contain_text("limit of 100000")

    explorer.check(*PAIR)
    expect(explorer.claims).to_have_count(1)
    expect(explorer.error).to_have_count(0)


def test_a_busy_server_says_so(explorer: Explorer) -> None:
    def refuse(route: Route) -> None:
        route.fulfill(status=429, json={"error": "overloaded", "error_type": "overloaded"})

    explorer.expects_failed_requests = True
    explorer.page.route("**/trees", refuse)
    explorer.check(*PAIR)
    expect(explorer.error).to_contain_text("The server is busy")
    expect(explorer.claims).to_have_count(1)

    explorer.page.route("**/check", refuse)
    explorer.check(*PAIR)
    expect(explorer.claims).to_have_count(0)
    expect(explorer.error).to_contain_text("The server is busy")


def test_a_server_that_is_gone(blank: Explorer, database: Path) -> None:
    blank.expects_failed_requests = True
    with serve(database) as server:
        blank.open(server)
    blank.check(*PAIR)
    expect(blank.error).to_contain_text("The server did not answer")


def test_a_token_is_asked_for_until_it_is_right(blank: Explorer, database: Path) -> None:
    blank.expects_failed_requests = True
    token = "a-token-for-this-test-only"
    keyboard, dialog = blank.page.keyboard, blank.page.get_by_role("dialog")
    with serve(database, token) as server:
        blank.open(server)
        blank.check(*PAIR)
        expect(dialog).to_be_visible()
        keyboard.press("Escape")
        expect(blank.error).to_contain_text("only with its token")

        blank.check(*PAIR)
        expect(dialog.get_by_label("Token")).to_be_focused()
        keyboard.type("wrong\n")
        expect(dialog).to_contain_text("refused that token")
        keyboard.type(f"{token}\n")
        expect(blank.forest).to_be_visible()
        expect(dialog).to_be_hidden()
