"""The two-class perceptron: a boundary with its normal, and a ghost of where it was."""

from patrec.stage.training import TrainingScene


class Perceptron(TrainingScene):
    algorithm = "perceptron"
    chart_top = 640
