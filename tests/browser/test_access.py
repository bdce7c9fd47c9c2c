"""The page by keyboard alone, on a narrow screen, and in the dark."""

from typing import Literal

import pytest
from explorer import Explorer
from playwright.sync_api import Locator, expect

FOCUS_SHOWS = """element => {
    const ring = element.querySelector(':scope > .ring');
    return (ring ? getComputedStyle(ring).stroke : getComputedStyle(element).outlineStyle) !== 'none';
}"""

# The lowest contrast ratio of any text on its background, as WCAG 2 defines it.
LOWEST_CONTRAST = """() => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
    const luminance = (layers) => {
        for (canvas.fillStyle of layers) canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(it => it / 255)
            .map(it => it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = it => it ? [...behind(it.parentElement), getComputedStyle(it).backgroundColor] : [];
    const hasText = it => [...it.childNodes].some(node => node.nodeType === 3 && node.data.trim());
    const ratio = (element) => {
        const [style, box] = [getComputedStyle(element), element.closest('.word')?.querySelector('.box')];
        const back = luminance([...behind(element), ...box ? [getComputedStyle(box).fill] : []]);
        const front = luminance([element instanceof SVGElement ? style.fill : style.color]);
        return Math.max(back / front, front / back);
    };
    const texts = [...document.body.querySelectorAll('*')].filter(it => it.checkVisibility() && hasText(it));
    return Math.min(...texts.map(ratio));
}"""


def tab_to(explorer: Explorer, target: Locator) -> None:
    """Presses Tab until the target has the focus, which must show at every stop."""
    for _ in range(12):
        explorer.page.keyboard.press("Tab")
        assert explorer.page.locator(":focus").evaluate(FOCUS_SHOWS)
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"Tab does not reach {target}")


def test_the_keyboard_reaches_everything(explorer: Explorer) -> None:
    page, keyboard = explorer.page, explorer.page.keyboard
    tab_to(explorer, page.get_by_role("textbox", name="Document"))
    keyboard.type("It rained. The painting was bought by a museum.")
    keyboard.press("Tab")
    keyboard.type("It snowed. A museum purchased the painting.")
    keyboard.press("Control+Enter")
    expect(explorer.claims).to_have_count(2)

    tab_to(explorer, explorer.claims.first)
    keyboard.press("ArrowDown")
    expect(explorer.claims.last).to_be_focused()
    expect(explorer.claims.last).to_have_attribute("aria-selected", "true")
    expect(explorer.proof).to_contain_text("passive-to-active")

    words = explorer.forest.get_by_role("option")
    expect(words.first).to_contain_text("bought")
    tab_to(explorer, words.first)
    keyboard.press("ArrowRight")
    expect(words.nth(1)).to_be_focused()
    expect(page.locator("#forest")).to_contain_text("passive-to-active")
    tab_to(explorer, explorer.button("Rules of “buy”"))
    keyboard.press("Enter")
    tab_to(explorer, page.get_by_role("list", name="From “buy”"))


@pytest.mark.parametrize("language", ["English", "Chinese"])
def test_nothing_overflows_a_narrow_screen(explorer: Explorer, language: str) -> None:
    explorer.page.set_viewport_size({"width": 360, "height": 740})
    width = "document.documentElement.scrollWidth"
    explorer.example(language)
    explorer.forest.get_by_role("option").first.click()
    explorer.button("Rules of").click()
    expect(explorer.page.get_by_role("heading", name="From “")).to_be_visible()
    assert explorer.page.evaluate(width) == 360

    unbroken = f"The dog ate a {'w' * 150}."
    explorer.check(unbroken, unbroken)
    expect(explorer.forest).to_contain_text("www")
    explorer.forest.get_by_role("option", name="www").first.click()
    assert explorer.page.evaluate(width) == 360


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_is_legible_in_both_schemes(
    explorer: Explorer, scheme: Literal["light", "dark"]
) -> None:
    explorer.page.emulate_media(color_scheme=scheme)
    explorer.example()
    red = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4))"
    assert (explorer.page.evaluate(red) < 128) == (scheme == "dark")
    for claim in explorer.claims.all():
        claim.click()
        assert explorer.page.evaluate(LOWEST_CONTRAST) >= 4.5
