from tests.browser.conftest import browser, open_tab, serve  # noqa: F401
