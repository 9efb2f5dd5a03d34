"""Times whole commands, each from an empty folder and an empty cache, and inspects the videos they write."""

import os
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

import av
import numpy as np

MOST_RUNS = 5
ENOUGH_SECONDS = 12  # a command is not repeated once it has taken this long in all
SCRATCH = TemporaryDirectory(prefix="patrec-bench-")

# A process starts with its parent's peak memory, so a small one of our own launches the command.
# On Linux it also adopts the workers' server, which outlives the command by a moment, to count it too.
LAUNCHER = """
import contextlib, ctypes, os, resource, subprocess, sys, time
if sys.platform == "linux":
    ctypes.CDLL(None).prctl(36, 1)  # PR_SET_CHILD_SUBREAPER
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
seconds = time.perf_counter() - start
with contextlib.suppress(ChildProcessError):
    while os.wait():
        pass
print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


@dataclass(frozen=True)
class Video:
    path: Path

    @cached_property
    def seconds(self):
        with av.open(self.path) as file:
            return file.duration / av.time_base

    @property
    def bytes(self):
        return self.path.stat().st_size

    @property
    def bytes_a_second(self):
        return self.bytes / self.seconds

    @cached_property
    def changes(self):
        """How many frames differ from the one before, by more than the encoder's noise in an 8×8 mean."""
        count, before = 0, -255
        with av.open(self.path) as file:
            for frame in file.decode(video=0):
                small = frame.reformat(frame.width // 8, frame.height // 8, "gray", interpolation="AREA")
                picture = small.to_ndarray().astype(np.int16)
                count += np.abs(picture - before).max() > 2
                before = picture
        return int(count)


@dataclass(frozen=True)
class Timing:
    command: tuple[str, ...]
    runs: int
    seconds: float  # the median
    megabytes: float  # the peak of the largest process
    folder: Path

    @cached_property
    def video(self):
        """The finished MP4, if the command wrote one."""
        paths = (path for path in self.folder.glob("media/**/*.mp4") if "partial" not in str(path.parent))
        return next(map(Video, paths), None)

    @property
    def cost(self):
        """Wall seconds for each second of video."""
        return self.seconds / self.video.seconds


@cache
def timed(*command, folder=None):
    """Runs a command cold, or in the folder and cache that an earlier run left."""
    print("running:", *command, file=sys.stderr, flush=True)
    times, peaks = [], []
    while len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS:
        place = folder or Path(mkdtemp(dir=SCRATCH.name))
        path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
        environment = {**os.environ, "PATH": path, "PATREC_CACHE_DIR": str(place / "cache")}
        launch = [sys.executable, "-c", LAUNCHER, *command]
        run = subprocess.run(launch, cwd=place, env=environment, capture_output=True, text=True, check=True)
        seconds, peak = map(float, run.stdout.split())
        times.append(seconds)
        peaks.append(peak * (1 if sys.platform == "darwin" else 1024) / 1e6)
    return Timing(command, len(times), median(times), max(peaks), place)


def again(timing):
    return timed(*timing.command, folder=timing.folder)
