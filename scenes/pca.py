"""PCA. An axis turns about the mean, and each sample drops a line to its shadow on it.

A curve follows the shadows' variance. What the curve leaves under the total is the drop lines' share.
Then the samples fall onto the components that are kept, and leave rings where they stood.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from patrec.core.dataset import Floats
from patrec.core.trace import Trace
from patrec.engine.shapes import Bounds, Point
from patrec.lessons.pca.story import KEPT, LOST, SECOND, Dial, PCAView, dropped, fallen
from patrec.locales.numbers import indexed, number
from patrec.locales.text import Tone, math, prose
from patrec.stage.actors import Drawing
from patrec.stage.brush import CENTER, LEFT, MEDIUM, RIGHT, SMALL
from patrec.stage.cube import Cube
from patrec.stage.figures import BOUNDARY, CENTERS, GRID, MARKS, Figures, Mark, Path, Pointer, polygon, stroke
from patrec.stage.geometry import clip, sides
from patrec.stage.lesson import LessonScene
from patrec.stage.plot import Plot, spaced
from patrec.stage.samples import Samples, marks
from patrec.stage.symbols import CIRCLE
from patrec.story.sight import projection


class PCA(LessonScene):
    algorithm = "pca"
    chart_height = 390

    @cached_property
    def dial(self) -> Dial:
        return Dial.of(self.trace)

    def in_sight(self, trace: Trace) -> list[Floats]:
        """The outermost shadows, at any angle. A sliver leaves room for them."""
        drawn, mean = projection(trace.data, trace.params.scale, self.look.axes), trace.result.mean
        if len(mean) == 1 or drawn.sliver:
            return []
        directions = map(Dial.of(trace).direction, range(0, 360, 20))
        return [np.array([mean + ((drawn.points @ w).max() - mean @ w) * w for w in directions])]

    def aim(self, cube: Cube) -> None:
        """It ends edge-on to the plane of the first two components."""
        result = self.trace.result
        plane = cube.form(np.append(result.components[2], 0)) if len(result.mean) == 3 else None
        cube.aim(self.trace.samples.points, [plane] if plane else [], plane)

    def draw_chart(self, view: PCAView, box: Bounds) -> Drawing:
        return self.curve(view, box) if view.curve else super().draw_chart(view, box)

    def draw_plot(self, view: PCAView, samples: Samples) -> Drawing:
        plot, result, figures = samples.plot, self.trace.result, dict(samples.figures())
        if view.axis or view.kept:
            figures.pop("drops", None)  # the lines to a 3-D plot's floor would pass for drop lines
        if view.kept:
            figures = self.fall(view, samples)
        if view.axis:
            figures |= self.shadows(view, samples)
        figures |= samples.halos(view.flagged)
        placer = samples.placer()
        if view.mean:
            (mean,), ink = plot.spots(result.mean[None]), self.brush.color("ink")
            figures["mean"] = Mark(form=CIRCLE, at=mean, radius=7, color=ink, layer=CENTERS + 1)
            for index, direction in enumerate(result.components[: view.found]):
                tone, (start, end) = SECOND if index else KEPT, self.line(plot, direction)
                color, tip = self.brush.color(tone), self.tip(plot, direction)
                figures[f"line {index}"] = stroke(
                    start, end, color=color, layer=MARKS + 4 if view.axis else BOUNDARY, grows=False
                )
                figures[f"arrow {index}"] = Pointer(tail=mean, tip=tip, color=color, width=5, layer=CENTERS)
                placer.avoid_line(start, end)
                x, y = np.average([tip, end], axis=0, weights=(1, 6)).tolist()  # clear of the samples
                placer.beside(f"w {index}", math(indexed("w", index)), (x, y), 16, tone)
            if view.triangle is not None:
                placer.avoid_line(mean, samples.spot(view.triangle))
            if not view.axis and not view.found:
                placer.beside("m", math("m"), mean, 14, "ink")
        for sample in view.flagged:
            samples.name_focus(placer, sample)
        return figures | placer.figures

    def line(self, plot: Plot, direction: Floats) -> tuple[Point, Point]:
        """The ends of the line through the mean, at the plot's edges."""
        mean, reach = self.trace.result.mean, 3 * float(plot.half.max())
        if isinstance(plot, Cube):
            start, end = plot.spots(mean + np.outer((-0.35, 0.35), reach * direction))
        else:
            start, end = plot.spots(mean + np.outer((-1, 1), reach * direction))
        along = np.subtract(end, start)
        inside = sorted(clip([start, end], sides(plot.box)), key=lambda spot: float(along @ spot)) or [start]
        return (inside[0][0], inside[0][1]), (inside[-1][0], inside[-1][1])

    def tip(self, plot: Plot, direction: Floats) -> Point:
        """An arrow shows only a direction, so all are as long."""
        return plot.spots(self.trace.result.mean[None] + 0.3 * plot.half.min() * direction)[0]

    def shadows(self, view: PCAView, samples: Samples) -> Figures:
        plot, color, mean = samples.plot, self.brush.color, self.trace.result.mean
        direction, drawn = self.dial.direction(view.angle), dropped(len(samples.points))
        shadows = mean + np.outer((samples.points[drawn] - mean) @ direction, direction)
        feet = dict(zip(drawn, plot.spots(shadows), strict=True))
        figures: Figures = {
            "axis": stroke(*self.line(plot, direction), color=color(KEPT), layer=MARKS + 3, share=(0, 0.4)),
            "drop lines": self.drops(samples, feet, faint=view.triangle is not None),
        }
        for sample, foot in feet.items():
            figures[f"shadow {sample}"] = self.brush.mark(KEPT, foot, 9, layer=MARKS + 7, share=(0.7, 1))
        if view.triangle is not None:
            center, foot, spot = plot.spots(mean[None])[0], feet[view.triangle], samples.spot(view.triangle)
            figures["triangle"] = polygon((center, foot, spot), fill=0.15, color=color("ink"))
            legs: dict[Tone, tuple[Point, Point]] = {KEPT: (center, foot), LOST: (foot, spot)}
            for tone, ends in (legs | {"ink": (center, spot)}).items():
                figures[f"side {tone}"] = stroke(*ends, color=color(tone), width=7, layer=MARKS + 6)
        return figures

    def drops(self, samples: Samples, feet: dict[int, Point], faint: bool = False) -> Path:
        lines = tuple((samples.spot(sample), foot) for sample, foot in feet.items())
        color, layer, opacity = self.brush.color(LOST), samples.highlights, 0.35 if faint else 1
        return Path(lines=lines, color=color, width=3, opacity=opacity, layer=layer, grows=True)

    def fall(self, view: PCAView, samples: Samples) -> Figures:
        spots = samples.plot.at(fallen(self.trace.result, samples.points, view.kept))
        figures = marks(self.brush, "sample", spots, np.full(len(spots), -1), samples.radius, staggered=False)
        figures = {key: replace(each, color=self.brush.color(KEPT)) for key, each in figures.items()}
        feet = {sample: (spots.item(sample, 0), spots.item(sample, 1)) for sample in dropped(len(spots))}
        figures["fall lines"] = self.drops(samples, feet)
        if view.flagged:
            for key, ends in {"were": samples.spots, "are": spots}.items():
                pair = map(tuple, ends[list(view.flagged)].tolist())
                figures[key] = stroke(*pair, color=self.brush.color("focus"), width=6, layer=CENTERS + 2)
        for sample in feet:
            at, radius, color = samples.spot(sample), max(samples.radius - 2, 3), self.brush.color("muted")
            figures[f"ring {sample}"] = Mark(
                form=CIRCLE, at=at, radius=radius, color=color, fill=0, width=2, share=(0, 0.2)
            )
        return figures

    def curve(self, view: PCAView, box: Bounds) -> Figures:
        brush, color, dial = self.brush, self.brush.color, self.dial
        left, top, right, bottom = box[0] + 24, box[1] + 104, box[2] - 40, box[3] - 48

        def at(angle: float) -> Point:
            return left + (right - left) * angle / 180, bottom + (top - bottom) * dial.split(angle)[
                0
            ] / dial.total

        x, y = at(view.angle)
        kept, lost = ("" if view.in_motion else number(each) for each in dial.split(view.angle))
        labels = [
            ("curve title", brush.label(brush.words("pca.curve"), (box[0], box[1] + 18), MEDIUM, "muted"))
        ]
        for key, value, tone, place, align in (
            ("kept", kept, KEPT, 0, LEFT),
            ("lost", lost, LOST, 0.37, LEFT),
            ("total", number(dial.total), "muted", 1, RIGHT),
        ):
            text = brush.words(f"pca.key_{key}") + math(f" {value}")
            spot, room = (left + (right - left) * place, top - 28), (right - left) * (0.35 - 0.11 * align)
            labels.append((f"curve key {key}", brush.label(text, spot, 30, tone, align, room)))
        for angle in range(0, 181, 45):
            spot = (at(angle)[0], bottom + 28)
            labels.append((f"curve {angle}", brush.label(prose(f"{angle}°"), spot, SMALL, "muted", CENTER)))
        levels = tuple(((left, level), (right, level)) for level in (top, bottom))
        return spaced(labels) | {
            "curve levels": Path(lines=levels, color=color("muted"), opacity=0.6, layer=GRID),
            "curve": stroke(*map(at, np.linspace(0, view.swept, 61).tolist()), color=color("ink"), width=4),
            "curve kept": stroke((x, bottom), (x, y), color=color(KEPT), width=12, blunt=True),
            "curve lost": stroke((x, top), (x, y), color=color(LOST), width=12, blunt=True),
            "curve dot": Mark(form=CIRCLE, at=(x, y), radius=9, color=color("ink")),
        }
