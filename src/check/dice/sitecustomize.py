"""The checker's dice for Python, which imports this file before any program.

GUESS_DICE holds a seed, how many draws are forced, and whether to the highest or the lowest.
"""
import os
import sys
import time

seed, forced, is_highest = map(int, os.environ["GUESS_DICE"].split()[:3])
skipped = 0.0

# After so many seconds, sleep is real again: a loop that only sleeps must not seem to spin.
MOST_SKIPPED = 600


def is_forced():
    global forced
    forced -= 1
    return forced >= 0


def is_the_clock(value):
    units = (1, 10**3, 10**9) if type(value) in (int, float) else ()
    return any((time.time() - 5) * unit < value < (time.time() + 5) * unit for unit in units)


def load(module):
    seeds, set_seed = module.Random(seed), module.Random.seed

    def own_seed(self, a=None, version=2):
        # Any other seed is the program's own choice, and may be its fault.
        set_seed(self, seeds.getrandbits(64) if a is None or is_the_clock(a) else a, version)

    def force(kind):
        below, fraction = kind._randbelow, kind.random
        end = 1 - 1e-9 if is_highest else 1e-9
        kind._randbelow = lambda self, n: is_highest * (n - 1) if is_forced() else below(self, n)
        kind.random = lambda self: end if is_forced() else fraction(self)

    def shuffle(items, fair=module.shuffle):
        """The secret is then taken from one end or the other."""
        end = items[-1:] if is_highest else items[:1]
        fair(items)
        items[:1] = items[-1:] = end

    module.Random.seed = own_seed
    module._urandom = lambda count: bytes(seeds.getrandbits(8) for _ in range(count))
    if forced:
        force(module.Random)
        force(module.SystemRandom)
        module.shuffle = shuffle
    module.seed, module.random = module._inst.seed, module._inst.random
    module.seed()


def load_numpy(module):
    def steered(draw):
        def one(low, high=None, *more, endpoint=False, **named):
            fair = draw(low, high, *more, **named, **({"endpoint": True} if endpoint else {}))
            low, high = (0, low) if high is None else (low, high)
            end = high - 1 + endpoint if is_highest else low
            return fair * 0 + end if is_forced() else fair

        return one

    class Generator(module.Generator):
        def integers(self, *bounds, **named):
            return steered(super().integers)(*bounds, **named)

    def default_rng(seed=None, real=module.default_rng):
        own = module.mtrand.randint(2**31) if seed is None else seed
        return Generator(real(own).bit_generator)

    module.seed(seed)
    module.randint, module.default_rng = steered(module.randint), default_rng


class Finder:
    """Waits for the program to import `random`. To do that here would hide its own random.py."""

    def find_spec(self, name, path=None, target=None):
        if name not in ("random", "numpy.random"):
            return None
        specs = (other.find_spec(name, path) for other in sys.meta_path if other is not self)
        spec = next(filter(None, specs), None)
        if spec and (path or os.path.dirname(spec.origin or "") == os.path.dirname(os.__file__)):
            run, steer = spec.loader.exec_module, load_numpy if path else load
            spec.loader.exec_module = lambda module: (run(module), steer(module))
        return spec


def sleep(seconds, really=time.sleep):
    global skipped
    has_threads = "threading" in sys.modules and sys.modules["threading"].active_count() > 1
    if has_threads or type(seconds) not in (int, float) or not 0 <= seconds < MOST_SKIPPED - skipped:
        really(seconds)
    else:
        skipped += seconds


class Clock:
    """Counts the sleep that was skipped. A plain function would turn into a method in a class."""

    def __init__(self, real):
        self.real = real

    def __call__(self):
        return self.real() + skipped


# The system may have a file of this name too.
sys.path.remove(os.path.dirname(__file__))
this = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    pass
sys.modules[__name__] = this

if sys.version_info >= (3,):
    time.sleep = sleep
    for name in ("time", "monotonic", "perf_counter"):
        setattr(time, name, Clock(getattr(time, name)))
    if "random" in sys.modules:
        load(sys.modules["random"])
    else:
        sys.meta_path.insert(0, Finder())
