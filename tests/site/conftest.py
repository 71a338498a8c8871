import pytest
from support.chromium import unavailable
from support.static_site import BUILT, FileHost, SiteTab, new_visitor


@pytest.fixture(scope="module")
def browser(request):
    if not (BUILT / "index.html").exists():
        unavailable("The site is not built. `make test-site` builds and tests it")
    return request.getfixturevalue("browser")


@pytest.fixture
def host(browser):
    running = FileHost()
    yield running
    running.close()


@pytest.fixture
def open_tab(browser, host):
    """Each call opens another tab of one browser. An error on a console fails the test."""
    context, tabs, asked = new_visitor(browser), [], []
    context.on("request", lambda request: asked.append(request.url))

    def open_one(fragment=""):
        tabs.append(SiteTab(context, host.url + fragment))
        return tabs[-1]

    yield open_one
    faults = [fault for tab in tabs for fault in tab.faults]
    context.close()
    assert faults == []
    assert [url for url in asked if not url.startswith((host.url, "blob:", "data:"))] == []
