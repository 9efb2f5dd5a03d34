"""The benchmark's Markdown tables."""


def table(header, rows):
    for cells in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, cells)), "|")
    print(flush=True)


def measurements(timings):
    """A row for each named timing."""
    header = ["Work", "Runs", "Wall s", "Peak MB"]
    rows = [[name, run.runs, f"{run.seconds:.2f}", f"{run.megabytes:.0f}"] for name, run in timings.items()]
    if any(run.video for run in timings.values()):
        header += ["Video s", "Wall s per video s", "Frames that differ", "File MB", "kB per video s"]
        rows = [row + _video_cells(run) for row, run in zip(rows, timings.values(), strict=True)]
    table(header, rows)


def _video_cells(run):
    if not (video := run.video):
        return [""] * 5
    size = [f"{video.bytes / 1e6:.2f}", f"{video.bytes_a_second / 1e3:.0f}"]
    return [f"{video.seconds:.1f}", f"{run.cost:.3f}", f"{video.changes:,}", *size]


def targets(*rows):
    table(["Ratio", "Measured", "Must reach", "Aim", "Verdict"], rows)


def at_least(name, ratio, must, aim=None):
    return _judged(name, ratio, must, aim, "≥", lambda bound: ratio >= bound)


def at_most(name, ratio, must, aim=None):
    return _judged(name, ratio, must, aim, "≤", lambda bound: ratio <= bound)


def _judged(name, ratio, must, aim, sign, meets):
    verdict = "**short**" if not meets(must) else "aim met" if aim and meets(aim) else "met"
    return [name, f"{ratio:.2f}", f"{sign} {must:.3g}", f"{sign} {aim:.3g}" if aim else "", verdict]
