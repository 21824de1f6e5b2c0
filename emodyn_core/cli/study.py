"""`emodyn study`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from emodyn_core.cli import options
from emodyn_core.cli.status import say

if TYPE_CHECKING:
    from emodyn_core.studies.database import Database
    from emodyn_core.studies.store import Study


@click.group("study")
def command() -> None:
    """Run a labelling study. The dashboard serves its links."""


def _database() -> "Database":
    from emodyn_core.studies.database import database_of
    from emodyn_core.workspace import Workspace

    return database_of(Workspace.at())


def _find(name: str) -> tuple["Database", "Study"]:
    from emodyn_core.studies.store import find_study

    return (database := _database()), find_study(database, name)


def _address(given: str | None = None) -> str:
    """Where links lead: as given, else as the server or the Invite tab has it."""
    from emodyn_core.sharing import checked_url, public_url
    from emodyn_core.workspace import Workspace

    typed = Workspace.at().settings.get("address")
    return checked_url(given or typed or public_url() or "http://127.0.0.1:8501")


def _share(address: str) -> None:
    from emodyn_core.sharing import Sharing
    from emodyn_core.workspace import Workspace

    if (access := Sharing.of(Workspace.at())).key is None:
        link = f"{address}/?key={access.turn_on()}"
        say(f"The dashboard now needs your researcher link: {link}", err=True)


@command.command("create", cls=options.Command)
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@click.option("--name", help="Annotators see it. Default: the file’s name.")
@options.choice("--task", "sentiment reliability emotions", "May be repeated.", multiple=True)
@click.option(
    "--question",
    type=(str, click.Choice(["single", "multiple", "scale"]), str),
    multiple=True,
    metavar="TEXT KIND OPTIONS",
    help="Your own, with commas or semicolons between its options. May be repeated.",
)
@click.option("--text", metavar="COLUMN", help="Columns left out are guessed.")
@click.option("--item", "key", metavar="COLUMN", help="Each item’s id.")
@click.option("--plain", metavar="COLUMN", help="A plain sentence with its own sentiment label.")
@click.option("--lengthened", metavar="COLUMN", help="The word to underline.")
@click.option("--known", metavar="COLUMN", help="Known answers.")
@click.option("--check", metavar="COLUMN", help="1 marks a check item.")
@click.option("--checks", type=click.IntRange(0), default=0, help="Known items to use as checks.")
@click.option("--sample", type=click.IntRange(1), help="Draw this many rows.")
@click.option("--ratings-per-item", type=int, help="Default: 3.")
@click.option("--items-per-annotator", type=int, help="Default: no limit.")
@click.option("--instructions")
@click.option("--consent", help="A text that annotators must accept.")
@click.option("--warning", help="A content warning.")
@click.option("--completion-code", help="Default: a random one.")
@options.encoding
@options.workspace
def create(
    files: tuple[Path, ...],
    encoding: str | None,
    task: tuple[str, ...],
    question: tuple,
    **flags: Any,
) -> None:
    """Make a study from a table of items."""
    from emodyn_core.studies.building import own_question, plan_study
    from emodyn_core.studies.items import Columns, item_columns
    from emodyn_core.studies.store import create_study

    frame = options.read(files, encoding)
    columns = item_columns(frame, **{role: flags.pop(role) for role in vars(Columns())})
    choices = {"name": files[0].name.split(".")[0], **options.given(flags)}
    if task or question:
        choices |= {"tasks": task, "questions": [own_question(*parts) for parts in question]}
    design, items, notes = plan_study(frame, columns, **choices)
    study = create_study(_database(), design, items)
    roles = "; ".join(f"{role} = {name}" for role, name in vars(columns).items() if name)
    for note in (*frame.attrs["notes"], f"Columns: {roles}.", *notes):
        say(note, err=True)
    say(f"Created “{study.design.name}” ({study.id}) with {len(items):,} items.")


@command.command("invite")
@click.argument("study")
@click.argument("names", nargs=-1)
@click.option("--count", type=click.IntRange(0), default=0, help="Numbered links to make.")
@click.option("--open", "is_open", is_flag=True, help="Make the one link for a crowd.")
@click.option("--public-url", metavar="URL", help="Where annotators reach the server.")
@options.workspace
def invite(
    study: str, names: tuple[str, ...], count: int, is_open: bool, public_url: str | None
) -> None:
    """Make links, and print them. With no names, print those that exist."""
    from emodyn_core.studies import people
    from emodyn_core.studies.records import links_table

    base = _address(public_url)
    database, found = _find(study)
    if names or count or is_open:
        _share(base)
    made = people.invite(database, found.id, names, count) if names or count else {}
    links = [(name, f"{base}/join/{token}") for name, token in made.items()]
    open_token = people.set_open_link(database, found.id, True) if is_open else None
    if not (made or is_open):
        links, open_token = [*links_table(database, found, base).to_numpy()], found.open_token
    if open_token:
        links.append(("Open link", f"{base}/open/{open_token}"))
    listed = "\n".join(f"{name}\t{link}" for name, link in links)
    say(listed or "There are no links yet. Give names, --count or --open.")


@command.command("status")
@click.argument("study", required=False)
@click.option("--set", "new", type=click.Choice(["open", "paused", "closed"]), help="Change it.")
@click.option("--revoke", metavar="NAME", multiple=True, help="End an annotator’s link.")
@click.option("--renew", metavar="NAME", multiple=True, help="Give them a new link.")
@click.option("--leave-out", metavar="NAME", multiple=True, help="Keep them out of the analysis.")
@click.option("--include", metavar="NAME", multiple=True, help="Analyse their answers again.")
@options.workspace
def status(study: str | None, new: Any, **named: tuple[str, ...]) -> None:
    """Show a study’s progress, or change its status. With no study, list them all."""
    from emodyn_core.studies import people, store
    from emodyn_core.studies.records import read_records
    from emodyn_core.studies.report import Report

    if study is None:
        if new or any(named.values()):
            raise click.UsageError("Name the study to change.")
        listed = [f"{s.id}\t{s.status}\t{s.design.name}" for s in store.list_studies(_database())]
        return say("\n".join(listed) or "There are no studies in this workspace.")
    database, found = _find(study)
    if new:
        store.set_status(database, found.id, new)
    if named["renew"]:
        _share(_address())
    for action, names in named.items():
        for name in names:
            if token := getattr(people, action)(database, found.id, name):
                say(f"{name}\t{_address()}/join/{token}")
    report = Report(read_records(database, found, with_history=False))
    done = report.progress
    say(
        f"“{found.design.name}” is {new or found.status}. It has {done['ratings']:,} of "
        f"{done['ratings_wanted']:,} ratings, and {done['complete_items']:,} of {done['items']:,} "
        "items are complete."
    )
    if len(report.annotators):
        say(report.annotators.to_string(index=False, na_rep="", float_format="%.2f"))
    return None


@command.command("export")
@click.argument("study")
@options.out
@options.workspace
def export(study: str, out: Path | None) -> None:
    """Write a study’s answers and results, and the whole study as one file."""
    from emodyn_core.studies.records import read_records
    from emodyn_core.studies.report import Report
    from emodyn_core.studies.results import result_files

    report = Report(read_records(*_find(study)))
    files = {**report.files, **result_files(report), "study.json": report.records.model_dump_json()}
    options.finish(out, files, [], f"{len(report.analysed):,} answers are analysed.")


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@options.workspace
def import_(file: Path) -> None:
    """Add a study that another installation exported. It arrives paused."""
    from emodyn_core.studies.records import import_study

    study = import_study(_database(), file)
    say(f"Imported “{study.design.name}” ({study.id}). It is paused, and has no links.")
