"""The dashboard in a real Chromium."""

import re
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright

from local_cluster.programs import find

DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 375, "height": 740}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 30_000  # milliseconds: the first page to be scored loads the models
NO_DOUBLE_PRESS = """performance.getEntriesByType("navigation")[0]?.redirectCount
    && new Promise((done) => setTimeout(done, 310 - performance.now()))"""

expect.set_options(timeout=PATIENCE)


@contextmanager
def chromium():
    program = find("chromium", "install it with your system's package manager, or run `make browser`")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, "--disable-gpu"])


def owners_link(system):
    return re.findall(r"http\S+#code=\S+", system.programs["serve"].log.read_text())[-1]


class Person:
    """One browser. It notes every script error, breach of the content policy and request to elsewhere."""

    def __init__(self, browser, system):
        self.site, self.faults = f"http://127.0.0.1:{system.web_port}", []
        self.page = browser.new_page(viewport=DESKTOP, base_url=self.site)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note)
        self.page.on("request", lambda sent: sent.url.startswith(self.site) or self.faults.append(sent.url))
        self.page.on("response", lambda reply: reply.status == 500 and self.faults.append(reply.url))

    def _note(self, message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def sign_in(self, token):
        """With no page drawn, which saves time."""
        self.page.request.post("/sign-in", form={"token": token}, headers={"Origin": self.site})
        return self

    def open(self, path, assessment="", **fields):
        return self.page.goto(f"{path}?{urlencode({'assessment': assessment, **fields})}")

    def field(self, label):
        return self.page.get_by_label(re.compile(rf"^\s*{re.escape(label)}"))

    def control(self, name):
        pattern = re.compile(rf"^{re.escape(name)}($|\s)".replace("/", r"\/"))
        return self.page.get_by_role("button", name=pattern).or_(self.page.get_by_role("link", name=pattern))

    def use(self, name):
        """A button or a link that leads to another page, by the keyboard."""
        self.control(name).first.focus()
        self.press("Enter")

    def press(self, key):
        """A key that leads to another page, and no sooner than a person could mean it."""
        self.page.evaluate(NO_DOUBLE_PRESS)
        with self.page.expect_navigation():
            self.page.keyboard.press(key)

    def download(self, name):
        with self.page.expect_download() as coming:
            self.control(name).press("Enter")
        return coming.value

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text)

    @property
    def text(self):
        return self.page.locator("main").inner_text()
