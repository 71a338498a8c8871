"""A report's log opens its notes and its rules, with no network."""

from firecon.core.journal import REFEREE
from firecon.draw.log import battle_steps


def test_a_report_explains_a_shot_and_gives_the_ranges(visit, siege):
    steps = battle_steps(siege, REFEREE)
    step = next(n for n, s in enumerate(steps) if any(ln.rule == "FT-BEAM-1" for ln in s.lines))
    page = visit(siege)
    page.fill("#scrubber", str(step))
    shot = page.locator("#log [aria-current] .line", has_text="FT-BEAM-1").first
    assert "needs" in shot.inner_text() and "=" in shot.inner_text()
    shot.locator(".text").press("Space")
    assert "At a range of" in shot.locator(".why").inner_text()
    shot.locator(".rule").click()
    page.keyboard.press("ArrowRight")
    assert "12 mu per class" in page.inner_text("dialog")
    page.click("dialog >> text=FT-BEAM-3")
    assert "as if the target had no screen" in page.locator("dialog").last.inner_text()
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    assert page.input_value("#scrubber") == str(step)
    page.locator(".card").first.click()
    assert "PDS to 6 needs 6" in " ".join(page.inner_text(".ranges").split())
