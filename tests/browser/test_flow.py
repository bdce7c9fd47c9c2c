"""From a pasted pair to its claims, proofs, drawings and rules."""

from explorer import Explorer
from playwright.sync_api import expect


def test_each_claim_is_labelled_in_words_and_has_its_own_colour(explorer: Explorer) -> None:
    explorer.example()
    labels = ["Supported by proof"] * 2 + ["Contradicted by proof", "Not supported by estimate"]
    expect(explorer.claims).to_contain_text(labels)
    expect(explorer.page.locator("#summary")).to_contain_text(
        "4 claims: 2 supported, 1 not supported, 1 contradicted."
    )
    colours = "claims => claims.map(claim => getComputedStyle(claim).borderLeftColor)"
    assert len(set(explorer.claims.evaluate_all(colours))) == 3
    expect(explorer.claims.nth(3).locator("mark")).to_have_text(["won", "national", "award"])


def test_a_claim_shows_its_evidence_and_its_steps(explorer: Explorer) -> None:
    explorer.example()
    explorer.claims.nth(1).click()
    expect(explorer.evidence).to_have_text(["Lindqvist, a Swedish painter, lived in Lisbon."])
    step = explorer.proof.get_by_role("listitem").filter(has_text="painter/NOUN => artist/NOUN")
    expect(step).to_contain_text("wordnet")
    expect(step.locator("ins")).to_have_text(["artist"])
    expect(explorer.proof.locator("del")).to_have_text(["Lindqvist"])

    explorer.claims.nth(3).click()
    expect(explorer.proof).to_contain_text("No support was found")
    expect(explorer.proof.get_by_role("progressbar")).to_have_count(3)


def test_spans_count_characters_and_not_utf16_units(explorer: Explorer) -> None:
    explorer.check(
        "We had a party 🎉🎉🎉.\n\nThe dog chased a ball. It rained.",
        "We had a party 🎉🎉. The dog 🐕 chased a giraffe.",
    )
    explorer.claims.last.click()
    expect(explorer.evidence).to_have_text(["The dog chased a ball."])
    expect(explorer.claims.last.locator("mark").last).to_have_text("giraffe")


def test_the_forest_sets_derived_words_apart_and_names_their_rules(explorer: Explorer) -> None:
    explorer.example()
    tree = explorer.page.get_by_role("listbox", name="Dependency tree of the claim")
    expect(tree.locator(".name")).to_have_text(["purchased", "museum", "portrait", "The", "a"])
    purchase = explorer.forest.get_by_role("option", name="purchase, VERB, derived, aligned")
    written = explorer.forest.get_by_role("option", name="bought").first
    fill = "word => getComputedStyle(word.querySelector('.box')).fill"
    assert purchase.evaluate(fill) != written.evaluate(fill)
    words = explorer.forest.get_by_role("option")
    assert 0 < explorer.forest.locator("circle").count() < words.count()

    purchase.click()
    expect(explorer.page.locator("#forest")).to_contain_text("buy/VERB => purchase/VERB")
    explorer.button("Rules of “purchase”").click()
    expect(explorer.page.get_by_role("list", name="To “purchase”")).to_contain_text("buy/VERB =>")


def test_a_large_forest_scrolls_and_no_labels_overlap(explorer: Explorer) -> None:
    clauses = (f"{count} old cars were sold by a dealer" for count in range(2, 20))
    explorer.check(" and ".join(clauses) + ".", "A dealer sold 15 cars.")
    words = explorer.forest.get_by_role("option")
    expect(explorer.forest).to_be_visible()
    assert words.count() < 120
    explorer.page.get_by_label("Only the words used").uncheck()
    expect(words).to_have_count(120)
    expect(explorer.page.locator("#forest")).to_contain_text("Showing 120 of ")
    overlaps = """svg => {
        const boxes = [...svg.querySelectorAll('.box, .relation')].map(it => it.getBoundingClientRect());
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        return boxes.filter(a => boxes.some(b => a !== b && meet(a, b))).length;
    }"""
    assert explorer.forest.evaluate(overlaps) == 0
    scrolls = "svg => svg.parentNode.scrollWidth > svg.parentNode.clientWidth"
    assert explorer.forest.evaluate(scrolls)
    explorer.page.get_by_label("Fit to width").check()
    assert not explorer.forest.evaluate(scrolls)


def test_the_rules_of_a_word_are_listed_in_both_directions(explorer: Explorer) -> None:
    page = explorer.page
    page.get_by_label("Word, in its dictionary form").fill("animal")
    explorer.button("Show rules").click()
    expect(page.get_by_role("list", name="From “animal”")).to_contain_text("=> organism/NOUN")
    leading = page.get_by_role("list", name="To “animal”").get_by_role("listitem")
    expect(leading).to_have_count(50)
    explorer.button("Show more").last.click()
    expect(leading).to_have_count(100)

    page.get_by_label("Word, in its dictionary form").fill("qwxz&limit=1")
    explorer.button("Show rules").click()
    expect(page.get_by_text("No rule has this word")).to_be_visible()


def test_a_remark_is_skipped(explorer: Explorer) -> None:
    explorer.check("The dog barked.", "Here is a summary. The dog barked.")
    expect(explorer.claims.nth(1)).to_have_attribute("aria-selected", "true")
    expect(explorer.forest).to_be_visible()
    explorer.claims.first.click()
    expect(explorer.proof).to_contain_text("claims nothing")
    expect(explorer.forest).to_be_hidden()


def test_chinese(explorer: Explorer) -> None:
    explorer.example("Chinese")
    explorer.claims.filter(has_text="Contradicted").click()
    expect(explorer.evidence).to_have_text(["馆长没有参加开幕式。"])
    expect(explorer.proof.locator("blockquote")).to_have_attribute("lang", "zh")
    expect(explorer.forest.get_by_role("option", name="参加").first).to_be_visible()
