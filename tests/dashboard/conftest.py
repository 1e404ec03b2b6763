import pytest
from browsing import Person, chromium
from systems import served


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running on this thread, which other modules' tests need free."""
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def system(tmp_path_factory):
    with served(tmp_path_factory.mktemp("dashboard")) as running:
        yield running


@pytest.fixture
def person(browser, system):
    """Makes people, each with a browser of their own, who are signed in if they have a role."""
    made = []

    def make(role=None, *assessments, name=None):
        made.append(Person(browser, system))
        return made[-1].sign_in(system.token(role, *assessments, name=name)) if role else made[-1]

    yield make
    for one in made:
        one.page.context.close()
    assert [fault for one in made for fault in one.faults] == []
