"""Set up a study behind a running server, and label it in a browser."""

from playwright.sync_api import expect

from emodyn_core.sharing import Sharing
from emodyn_core.studies import people
from emodyn_core.studies.database import database_of
from emodyn_core.workspace import Workspace
from tests.studies.samples import new_study, report_of


class Trial:
    def __init__(self, server, frame, **choices):
        workspace = Workspace.at(server.workspace)
        self.url, self.database = server.url, database_of(workspace)
        self.study = new_study(self.database, frame, **choices)
        self.researcher_link = f"{self.url}/?key={Sharing.of(workspace).turn_on()}"

    @property
    def report(self):
        return report_of(self.database, self.study)

    def link(self, name):
        return f"{self.url}/join/{people.invite(self.database, self.study.id, [name])[name]}"

    def answers(self, part="answers"):
        """Each answer beside its text, as they were given."""
        records = self.report.records
        given = [answer for work in records.annotators for answer in getattr(work, part)]
        return [(records.items[a.item].text, " ".join(a.answer)) for a in given]


def sentence(page):
    return page.locator("#sentence:visible").text_content()


def begin(page, link):
    page.goto(link)
    page.get_by_role("button", name="Start").click()
    sentence(page)


def press(page, *keys):
    """Read, then press. It returns the text that was in view at the last key."""
    for key in keys:
        text = sentence(page)
        page.wait_for_timeout(330)
        page.keyboard.press(key)
    return text


def saved(page):
    expect(page.locator("#saving")).to_have_text("✓ Saved")
