"""The table of a lesson's one run, or of a comparison's several."""

from collections.abc import Sequence

from patrec import catalog
from patrec.core.trace import Trace
from patrec.locales import Words
from patrec.story.runs import Runs
from patrec.tables.cells import Cells
from patrec.tables.forms import Table


def table_of(traces: Sequence[Trace], words: Words, whole: bool = False) -> Table:
    """Every comparison is true as printed. A large run is cut short, and the footer says how.

    A `whole` table is one to keep, and its result leaves out no sample.
    """
    first = traces[0]
    say, tables = Cells(words, first.data, whole), catalog.tables(first.algorithm)
    if len(traces) == 1:
        return tables.steps(first, say)
    # The params that differ get a column each, and the others go in the title.
    fixed = [name for name in first.params if all(run.params[name] == first.params[name] for run in traces)]
    asked = {say("run"): [str(number) for number in range(1, len(traces) + 1)]} | {
        say.heading(option): [say.setting(option, run.params[name]) for run in traces]
        for name, option in first.params.declared().items()
        if name not in fixed
    }
    columns = asked | tables.results(traces, say)
    rows = zip(*columns.values(), strict=True)
    return say.table(say.title(first, fixed), list(columns), rows, _findings(traces, say), len(asked))


def _findings(traces: Sequence[Trace], say: Cells) -> list[str]:
    lines = []
    for finding in catalog.story(traces[0].algorithm).judge(Runs(traces, say.words)).findings:
        line = str(finding.worded(say.words, lambda run: say.runs([run])))
        unnamed = 1 < len(finding.runs) < len(traces) and say.runs(finding.runs[:1]) not in line
        lines.append(say("about_runs", finding=line, runs=say.runs(finding.runs)) if unnamed else line)
    return lines
