"""Steps on the pages that several tests take."""

from playwright.sync_api import expect

expect.set_options(timeout=40_000)  # a model's first use may compile it


def settle(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)


def annotate(page, text):
    page.goto("/")
    submit(page, "text", text)
    expect(page.locator(".document")).to_be_visible()


def submit(page, kind, typed):
    page.check(f"[name=kind][value={kind}]")
    page.fill(f"#{kind}", typed)
    page.press(f"#{kind}", "Control+Enter")
