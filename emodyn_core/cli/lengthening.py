"""`emodyn lengthening`."""

from typing import Any

import click

from emodyn_core.cli import options, running


@click.command("lengthening", cls=options.Command)
@click.option("--text", metavar="COLUMN", help="The documents. Columns left out are guessed.")
@click.option("--label", metavar="COLUMN", help='Their sentiment or stars. "" if there is none.')
@click.option("--group", metavar="COLUMN", help="Count lengthening in each of these groups.")
@click.option("--scorer", help="Judges the pairs: lexicon (default) or classifier:MODEL.")
@click.option("--seed", type=int, help="For the choice of plain sentences. Default: 0.")
@options.scheduler
@options.files
def command(**flags: Any) -> None:
    """Find lengthened words, and pair their sentences with plain ones."""
    from emodyn_core.lengthening.analysis import lengthening, summary_of
    from emodyn_core.lengthening.labels import label_notes

    if flags["scheduler"] is not None:
        return running.on_cluster("lengthening", flags, running.keywords_in(flags))
    frame = options.read(flags["files"], flags["encoding"])
    result = lengthening(frame, **running.keywords_in(flags))
    about_labels = label_notes(frame, flags["label"])
    notes = [*frame.attrs["notes"], result.described, *about_labels, *result.notes]
    summary = summary_of(len(result.found), len(result.pairs))
    return options.finish(flags["out"], result.files, notes, summary)
