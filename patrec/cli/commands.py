"""The commands. Each parses, calls the API and prints, and loads only what it needs."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import patrec
from patrec.cli.console import print_columns, progress_bar
from patrec.cli.options import (
    ALGORITHM,
    AXES,
    DATA,
    FORMAT,
    LANGUAGE,
    LANGUAGES,
    MACHINE,
    PICTURE,
    RECORDINGS,
    TELLING,
    VOICE,
    taking,
)

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)

_TARGET = (
    "An algorithm or built-in lecture (see `patrec list`), a saved trace (.json) or a lecture file (.toml)."
)
Target = Annotated[str, typer.Argument(metavar="TARGET", help=_TARGET)]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]


def _examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  patrec {command}" for command in commands)


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"patrec {version('patrec')}")
        raise typer.Exit


@app.callback(
    epilog=_examples("render kmeans", "trace maxmin --data samples.csv --theta 0.4", "render --help")
)
def _patrec(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Animated lessons on the classic pattern-recognition algorithms."""


@app.command("list", epilog=_examples("list", "list --captions --lang zh"))
@taking(LANGUAGE)
def list_(
    captions: Annotated[
        bool, typer.Option("--captions", help="List the sentences that a lecture file can reword.")
    ] = False,
    **options: Any,
) -> None:
    """List the algorithms and the built-in lectures."""
    from patrec.api import contents

    sections = contents.captions(**options) if captions else contents.targets(**options)
    for heading, rows in sections.items():
        print(heading)
        print_columns(rows)


@app.command(
    epilog=_examples(
        "trace perceptron --lang zh",
        "trace kmeans --data samples.csv -k 3 -o run.json",
        "trace threshold --threshold 1 --threshold 3 --first 1 --first 8",
    )
)
@taking(DATA, ALGORITHM, LANGUAGE)
def trace(
    target: Target,
    output: Output = None,
    json: Annotated[bool, typer.Option("--json", help="Print the trace itself.")] = False,
    **options: Any,
) -> None:
    """Print a run's steps as a table, or save its trace.

    The output may be .json, .txt, .csv, .md or .html. Repeating an algorithm's option gives a row for each
    combination. Samples and columns count from 1.
    """
    if output and json and output.suffix.lower() != ".json":
        raise patrec.InputError(f"--json does not apply to {output}: the suffix picks the format.")
    if output:
        print(patrec.save(target, output, **options))
    elif json:  # UTF-8, whatever the console is
        sys.stdout.buffer.write(patrec.table(target, ".json", **options).encode())
    else:
        print(patrec.table(target, **options), end="")


@app.command(
    epilog=_examples(
        "render kmeans --data samples.csv -k 3",
        "render lab-perceptron --lang zh -o perceptron.html",
        "render threshold --threshold 1 --threshold 3 -q draft",
        "render maxmin --step 5 -o step.png",
    )
)
@taking(DATA, ALGORITHM, LANGUAGE, PICTURE, TELLING, AXES, VOICE, RECORDINGS, FORMAT, MACHINE)
def render(target: Target, output: Output = None, **options: Any) -> None:
    """Render a lesson, a comparison or a lecture.

    The output is media/NAME.mp4, or a .mp4, .html, .webm, .gif, .png, .pptx, .pdf, .srt or .vtt file.
    Repeating an algorithm's option compares every combination. Samples, columns and steps count from 1.
    """
    with progress_bar() as progress:
        video = patrec.render(target, output, progress=progress, **options)
    print(*video.files, sep="\n")
    if video.path.suffix.lower() == ".html":
        for label, snippet in video.snippets.items():
            print(f"\n{label}\n{snippet}")


@app.command(
    epilog=_examples("site -o course --lang en --lang zh", "site kmeans week3.toml -o course -q 720p")
)
@taking(LANGUAGES, PICTURE, TELLING, VOICE, MACHINE)
def site(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The site's folder.")],
    targets: Annotated[list[str] | None, typer.Argument(metavar="[TARGET]...", help=_TARGET)] = None,
    **options: Any,
) -> None:
    """Build a static course site.

    With no target, it holds every built-in lecture.
    """
    with progress_bar() as progress:
        index = patrec.site(targets or (), output, progress=progress, **options)
    print(index)


@app.command(epilog=_examples("new lab-kmeans", "new lab-perceptron -o week3.toml"))
def new(
    lecture: Annotated[str, typer.Argument(metavar="LECTURE", help="A built-in lecture.")],
    output: Output = None,
) -> None:
    """Write out a built-in lecture, to start your own from."""
    from patrec.api import contents

    print(contents.new(lecture, output))


@app.command(
    epilog=_examples("script kmeans --lang zh -o script.txt", "render kmeans --lang zh --recordings takes")
)
@taking(DATA, ALGORITHM, LANGUAGE, TELLING, AXES, VOICE, RECORDINGS)
def script(target: Target, output: Output = None, **options: Any) -> None:
    """Print the timed script, to record your own narration from."""
    text = patrec.script(target, output, **options)
    print(output or text.rstrip())


@app.command(epilog=_examples("cache", "cache --clear"))
def cache(clear: Annotated[bool, typer.Option("--clear", help="Delete every entry.")] = False) -> None:
    """Show the size of the cache, or clear it.

    PATREC_CACHE_DIR moves it, and PATREC_CACHE_MB sets its limit.
    """
    from patrec.rendering import cache

    if clear:
        cache.clear()
    folder, entries, size, limit = cache.usage()
    counted = f"{entries} {'entry' if entries == 1 else 'entries'}"
    print(f"{folder}: {counted}, {size / 1e6:.1f} MB of {limit // 10**6} MB")


@app.command()
def doctor() -> None:
    """Say what is missing, and the command that mends it."""
    from patrec.doctor import findings

    found = findings()
    for finding in found:
        verdict = "ok" if finding.ok else "MISSING" if finding.required else "optional"
        print(f"{verdict:9}{finding.name}: {finding.detail}")
        if not finding.ok:
            print(f"{'':9}mend: {finding.mend}")
    if any(finding.required and not finding.ok for finding in found):
        raise typer.Exit(1)
