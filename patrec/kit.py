"""The names that a file needs to add an algorithm of its own. Importing this module loads Manim."""

from patrec.catalog import add
from patrec.core.algorithm import Run, algorithm
from patrec.core.dataset import Dataset
from patrec.core.events import Event, Point, Record, Sample
from patrec.core.options import option
from patrec.core.scaling import Scaled
from patrec.core.trace import Params
from patrec.stage.lesson import LessonScene
from patrec.story.story import Depth, Story
from patrec.story.view import View, fleeting, gliding

__all__ = [
    "Dataset",
    "Depth",
    "Event",
    "LessonScene",
    "Params",
    "Point",
    "Record",
    "Run",
    "Sample",
    "Scaled",
    "Story",
    "View",
    "add",
    "algorithm",
    "fleeting",
    "gliding",
    "option",
]
