"""The multi-class perceptron: a decision region for each class."""

from patrec.stage.training import TrainingScene


class Multiclass(TrainingScene):
    algorithm = "multiclass"
    chart_top = 670
