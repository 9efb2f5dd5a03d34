"""What the workers' server loads, once for all of them. It must draw nothing: Typst would start threads."""

import gc
import signal
from importlib import import_module
from pkgutil import iter_modules

_on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
gc.disable()
try:
    import_module("patrec.engine.encoder")
    import_module("patrec.rendering.tasks")
    import_module("patrec.rendering.drawing")
    for _scene in iter_modules(import_module("patrec.scenes").__path__, "patrec.scenes."):
        import_module(_scene.name)
finally:
    gc.freeze()  # a worker's collector would walk, and so copy, all that it inherits
    gc.set_threshold(100_000)
    gc.enable()
    signal.signal(signal.SIGINT, _on_interrupt)
