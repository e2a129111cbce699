"""A real browser for the tests: `from tests.browser import browser`, then take `browser` in an async test."""

import os
import shutil

import pytest

OFFLINE = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def missing(reason):
    if os.environ.get("SKYRUNE_BROWSER") == "required":
        pytest.fail(f"SKYRUNE_BROWSER=required, but {reason}", pytrace=False)
    pytest.skip(f"browser test: {reason}")


@pytest.fixture
async def browser():
    """Playwright's asynchronous Browser. Its synchronous one would hold the loop that other tests need."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        missing("there is no `chromium` on PATH")
    try:
        from playwright.async_api import async_playwright
    except ImportError:
        missing("playwright is not installed")
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield chromium
        await chromium.close()
