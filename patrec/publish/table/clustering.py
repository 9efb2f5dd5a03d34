"""The step tables of the three clustering methods."""

from collections.abc import Iterator, Sequence

import numpy as np

from patrec.core.events import DETAIL, Assign, Farthest, Join, MoveCenters, NewCenter
from patrec.core.trace import Clustering, Trace
from patrec.locales.numbers import decimals_apart, indexed, number
from patrec.publish.table.cells import COLUMNS, GAP, LINES, ROWS, Cells, computed, ends, lengths, typed
from patrec.publish.table.forms import Table


def threshold(trace: Trace[Clustering], say: Cells) -> Table:
    """A row for each sample, in the order of the visits."""
    limit, labels = trace.params["threshold"], trace.result.labels
    first, *visits = (event for event in trace.events if isinstance(event, Join | NewCenter))
    # Every one of the first samples has its distances. Of the later ones, only new centres do.
    early = [event for event in visits if event.sample < DETAIL]
    late = [event for event in visits if event.sample >= DETAIL and event.distances][:LINES]
    say.note("samples", 1 + len(early) + len(late), len(labels))
    columns = _distance_columns(max((len(event.distances) for event in early + late), default=0), say)

    blanks = [""] * (len(columns) + 1)
    rows = [[*_sample(trace, first.sample, say), *blanks, say("first_center")]]
    for event in early + late:
        if late and event is late[0]:
            rows.append([GAP])
        shown, least = lengths(event.distances, limit), min(event.distances)
        if isinstance(event, Join):
            test, decision = f"{shown[least]} ≤ {typed(limit)}", _joins(event.distances, say)
        else:
            test = f"{shown[least]} > {typed(limit)}"
            decision = say("new_center", center=indexed("Z", labels[event.sample]))
        distances = [*(shown[each] for each in event.distances), *blanks][: len(columns)]
        rows.append([*_sample(trace, event.sample, say), *distances, test, decision])
    header = [say("sample"), say("point"), *columns, say("nearest_against_threshold"), say("decision")]
    return say.steps(trace, header, rows, _result(trace, say), asks=2)


def maxmin(trace: Trace[Clustering], say: Cells) -> Table:
    """A row for each sample and a column for each round, with the round's verdict below it."""
    searches, (assign,) = trace.of(Farthest), trace.of(Assign)
    rounds = ends(list(enumerate(searches)), COLUMNS)
    count = len(searches[0].distances)
    say.note("samples", count, len(trace.data.points))
    say.note("rounds", len(rounds), len(searches))

    asked = [_sample(trace, sample, say) for sample in range(count)]
    asked += [[say(key), ""] for key in ("farthest", "against_limit", "decision")]
    joins = [_joins(row.tolist(), say) for row in assign.distances]
    joins += [say("joins", center=indexed("Z", label)) for label in assign.labels[len(joins) : count]]
    columns = [_round(index, search, say) for index, search in rounds]
    rows = [[*start, *rest] for start, *rest in zip(asked, *columns, [*joins, "", "", ""], strict=True)]
    header = [
        say("sample"),
        say("point"),
        *(say("round", n=index + 1) for index, _ in rounds),
        say("finally"),
    ]
    return say.steps(trace, header, rows, [say("rounds_explained"), *_result(trace, say)], asks=2)


def _round(index: int, search: Farthest, say: Cells) -> list[str]:
    distances = search.distances.tolist()
    # The round compares each distance with the largest, and that with the limit, but no others.
    runner_up = max((each for each in distances if each < search.distance), default=0)
    decimals = decimals_apart([runner_up, search.distance, search.limit])
    cells = [
        f"{number(each, decimals)} ({indexed('Z', center)})"
        for each, center in zip(distances, search.nearest.tolist(), strict=True)
    ]
    sample = farthest = indexed("x", search.sample)
    if search.tied_with is not None:
        farthest = say("tie", choice=sample, other=indexed("x", search.tied_with))
    sign = ">" if search.accepted else "≤"
    test = f"{number(search.distance, decimals)} {sign} {number(search.limit, decimals)}"
    decision = f"{indexed('Z', index + 1)} = {sample}" if search.accepted else say("stop")
    return [*cells, farthest, test if index else "", decision]


def kmeans(trace: Trace[Clustering], say: Cells) -> Table:
    """For each iteration, a row for each sample, then for each centre, then for J."""
    iterations = ends(list(zip(trace.of(Assign), trace.of(MoveCenters), strict=True)), LINES)
    say.note("iterations", len(iterations), trace.result.iterations)
    columns = _distance_columns(len(trace.result.centers), say)
    blanks = [""] * (len(columns) + 1)
    rows = []
    for position, (assign, move) in enumerate(iterations):
        if assign.iteration > position:
            rows.append([GAP])
        iteration, table = str(assign.iteration + 1), assign.distances[: ROWS // len(iterations)].tolist()
        say.note("samples_each", len(table), len(trace.data.points))
        for sample, distances in enumerate(table):
            shown = lengths([*distances[: len(columns)], min(distances)])
            cells = [shown[each] for each in distances[: len(columns)]]
            rows.append([iteration, *_sample(trace, sample, say), *cells, _joins(distances, say)])
        if len(table) < len(trace.data.points):
            rows.append([iteration, GAP])
        rows += [[iteration, indexed("Z", j), *blanks, mean] for j, mean in enumerate(_means(move, say))]
        rows.append([iteration, "J", *blanks, *computed([move.sse])])
    header = [say("iteration"), say("step"), say("point"), *columns, say("result")]
    settled = say("settled", iterations=trace.result.iterations)
    return say.steps(trace, header, rows, [settled, *_result(trace, say)], asks=3)


def _means(move: MoveCenters, say: Cells) -> Iterator[str]:
    for center, size in enumerate(move.sizes[:LINES].tolist()):
        after = say.vector(move.after[center])
        if not size:
            yield say("empty", center=after)
        else:
            mean = f"{say.vector(move.sums[center])} / {size} = {after}"
            yield mean if center in move.moved else say("unmoved", mean=mean)


def _sample(trace: Trace[Clustering], sample: int, say: Cells) -> list[str]:
    return [indexed("x", sample), say.vector(trace.data.points[sample], given=True)]


def _distance_columns(centers: int, say: Cells) -> list[str]:
    say.note("distances", COLUMNS, centers)
    return [f"‖x − {indexed('Z', center)}‖" for center in range(min(centers, COLUMNS))]


def _joins(distances: Sequence[float], say: Cells) -> str:
    least = min(distances)
    nearest, *tied = (indexed("Z", center) for center, each in enumerate(distances) if each == least)
    joins = say("joins", center=nearest)
    return say("tie", choice=joins, other=say.listed(tied, COLUMNS)) if tied else joins


def _result(trace: Trace[Clustering], say: Cells) -> list[str]:
    result = trace.result
    lines = [say("clustered", clusters=len(result.centers), sse=computed([result.sse])[0])]
    for index, center in enumerate(result.centers[:LINES]):
        members = np.flatnonzero(result.labels == index)
        names = say.listed([indexed("x", sample) for sample in members[: LINES + 1].tolist()])
        at = f"{indexed('Z', index)} = {say.vector(center, trace.algorithm != 'kmeans', LINES)}"
        lines.append(say("cluster" if names else "no_members", center=at, size=len(members), members=names))
    say.note("clusters", LINES, len(result.centers))
    return lines
