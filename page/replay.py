"""Runs a student's program from its start with the lines typed so far, until it wants one more.

Each run begins as the launch did: with the same files, modules, dice and clock.
"""
import atexit
import builtins
import functools
import gc
import getpass
import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import traceback
import types
import zipimport
from pathlib import Path

ROOT, WORK, HOME, TEMP = "/run/", "/run/work/", "/run/home", "/run/temp"
# The worker sends this signal four times in each second of work.
TICK, TICKS_OF_A_LOOP = signal.SIGUSR1, 20
CHANGES = {"os.mkdir", "os.remove", "os.rmdir", "os.rename", "os.link", "os.symlink", "os.truncate", "sqlite3.connect"}
COSMETIC = re.compile(r"\W*(cls|clear|color|title|pause|mode|chcp|$)", re.I)
monitor, run = sys.monitoring, None


class Stop(BaseException):
    pass


class Terminal(io.RawIOBase):
    readable = writable = isatty = lambda self: True

    def readinto(self, buffer):
        if run.state or not run.lines:
            stop("waiting")
        line, run.ticks, run.output = run.lines.pop(0), 0, bytearray()
        typed = b"" if line is None else line.encode() + b"\n"
        buffer[: len(typed)] = typed
        return len(typed)

    def write(self, data):
        if run and not run.state:
            run.ticks = 0
            run.output += data
            if len(run.output) > game.most_output:
                del run.output[game.flood_sample :]
                stop("flooded")
        return len(data)


def stop(state):
    """A bare `except:` swallows this, so it is raised again at each further line of the program."""
    run.state, frame = run.state or state, sys._getframe()
    while frame:
        if frame.f_code.co_filename.startswith(ROOT):
            run.watched.add(frame.f_code)
            monitor.set_local_events(0, frame.f_code, monitor.events.LINE | monitor.events.JUMP)
        frame = frame.f_back
    raise Stop


def tick(*_):
    if run and run.is_on:
        run.ticks += 1
        if run.ticks > TICKS_OF_A_LOOP:
            stop("spinning")


def guard(event, args):
    """Keeps the program in its own folder, and notes that this must be put back."""
    if run and (event in CHANGES or event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)):
        game.on_disk = None
        for path in args[:2] if event in ("os.rename", "os.link", "os.symlink") else args[:1]:
            if not isinstance(path, int) and not os.path.realpath(os.fsdecode(path)).startswith((ROOT, "/dev/null")):
                raise PermissionError(13, "Permission denied", path)


def shell(command, *_, **__):
    """Clearing the screen changes nothing that the checker reads."""
    if not COSMETIC.match(str(command)):
        raise OSError("a page does not support processes")
    return 0


def stock():
    """All that is on the disk. A folder has None for its content."""
    if game.on_disk is None:
        game.on_disk = {}
        for folder, folders, names in os.walk(ROOT):
            game.on_disk |= {os.path.join(folder, it): None for it in folders}
            game.on_disk |= {os.path.join(folder, it): Path(folder, it).read_bytes() for it in names}
    return game.on_disk


def lay_out(files):
    """Touches only what differs, since this disk is slow."""
    found = stock()
    os.chdir("/")
    for path, content in sorted(found.items() - files.items(), reverse=True):
        os.rmdir(path) if content is None else os.remove(path)
    for path, content in sorted(files.items() - found.items()):
        os.makedirs(path if content is None else os.path.dirname(path), exist_ok=True)
        content is None or Path(path).write_bytes(content)
    game.on_disk = files


def install(files, name, dice, most_output, flood_sample):
    global game
    fresh = {WORK + path: bytes(content) for path, content in files}
    words = set(re.findall(r"\w+", b" ".join(fresh.values()).decode("latin-1"))) | {"builtins", "sys", "time"}
    # These hold state, or have a namesake among the program's files. Each run imports them anew.
    own = {Path(path).stem for path in fresh if path.endswith(".py")} - {"os", *sys.builtin_module_names}
    kept = {key: it for key, it in sys.modules.items() if key.split(".")[0] not in {"random", "logging", *own}}
    named = [(it, dict(vars(it))) for key, it in kept.items() if key.split(".")[0] in words]
    ends = [*fresh, f"{TEMP}/x", *(f"{HOME}/{it}/x" for it in ("Desktop", "Documents", "Downloads", "OneDrive/Desktop"))]
    fresh |= {str(folder): None for path in ends for folder in Path(path).parents[:-2]}
    game = types.SimpleNamespace(
        path=WORK + name, fresh=fresh, on_disk=None, kept=kept, named=named, own=own,
        dice=compile(dice, "/dice/dice.py", "exec"), most_output=most_output, flood_sample=flood_sample,
    )


def launch(dice, clock, is_first):
    game.setting, game.clock, game.at_launch = dice, clock, game.fresh if is_first else stock()


def written():
    new = [(path, it) for path, it in stock().items() if it is not None and it != game.fresh.get(path)]
    return [(Path(path).name, list(content)) for path, content in new if len(content) <= 1 << 20][:20]


def put_back():
    """Undoes what a run has done to the interpreter."""
    for module, saved in game.named:
        if vars(module) != saved:
            vars(module).update(saved)
            for key in vars(module).keys() - saved.keys():
                del vars(module)[key]
    for key in sys.modules.keys() - game.kept.keys():
        del sys.modules[key]
    sys.modules.update(game.kept)
    sys.settrace(None), sys.setrecursionlimit(1000), signal.signal(TICK, tick), atexit._clear()


@functools.cache
def compiled(path):
    return compile(game.fresh[path], path, "exec")


def start():
    os.chdir(WORK)
    os.environ.clear()
    os.environ.update(GUESS_DICE=game.setting, HOME=HOME, TMPDIR=TEMP, USER="player", TERM="xterm")
    sys.path, sys.meta_path, sys.argv = [WORK[:-1], "/dice", *sys.path[1:]], sys.meta_path[:], [game.path]
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Terminal()), "utf-8")
    sys.stdout = sys.__stdout__ = io.TextIOWrapper(Terminal(), "utf-8", write_through=True)
    sys.stderr = sys.__stderr__ = io.TextIOWrapper(Terminal(), "utf-8", write_through=True)
    sys.modules.update(dice=sys, sitecustomize=sys, __main__=types.ModuleType("__main__"))
    rewind(game.clock, int(game.setting.split()[0]))
    if "random" not in game.own:
        __import__("random")
    exec(game.dice, {"__name__": "dice", "__file__": "/dice/dice.py"})
    names = vars(sys.modules["__main__"])
    names["__file__"] = game.path
    try:
        exec(compiled(game.path), names)
    finally:
        if not run.state:
            atexit._run_exitfuncs(), sys.stdout.flush()


def replay(lines):
    global run
    put_back(), lay_out(game.at_launch)
    run = types.SimpleNamespace(lines=lines, output=bytearray(), state=None, ticks=0, watched=set(), is_on=True)
    error = None
    try:
        start()
    except BaseException as it:
        error = it
    run.is_on = False
    for code in run.watched:
        monitor.set_local_events(0, code, 0)
    own = [vars(sys.modules[key]) for key in {"__main__", *game.own} & sys.modules.keys()]
    put_back()
    ended, run = run, None
    output, state = ended.output.decode(errors="replace"), ended.state
    if not state:
        words, code = last_words(error)
        output, state = output + words, {"exited": code}
    # A file that was never closed is written when its last name goes.
    error = None
    for names in own:
        str(names.get("__file__")).startswith(ROOT) and names.clear()
    gc.collect(0)
    return output.replace(WORK, "").replace(HOME, "~"), state


def last_words(error):
    """What Python prints when a program ends with `error`, and its exit code."""
    code = error.code if isinstance(error, SystemExit) else error
    if code is None or isinstance(code, int):
        return "", (code or 0) % 256
    if isinstance(error, SystemExit):
        return f"{code}\n", 1
    frames = error.__traceback__
    while frames and not frames.tb_frame.f_code.co_filename.startswith(ROOT):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)), 1


def serve(request):
    [(name, arguments)] = json.loads(request).items()
    return json.dumps(globals()[name](*arguments))


# The dice skip sleep, so what is left of it has gone on for too long.
time.sleep = lambda seconds, really=time.sleep: stop("timed-out") if seconds > 0 else really(seconds)
time.monotonic = time.perf_counter = time.time
getpass.getpass = lambda prompt="Password: ", stream=None: builtins.input(prompt)
os.system = subprocess.call = subprocess.run = shell
os._exit = sys.exit
os.get_terminal_size = lambda *_: os.terminal_size((200, 24))
sys.dont_write_bytecode = True
# The library comes as source, and compiling it for every run would take seconds.
zipimport._get_module_code = functools.cache(zipimport._get_module_code)
monitor.use_tool_id(0, "guess")
for event in (monitor.events.LINE, monitor.events.JUMP):
    monitor.register_callback(0, event, lambda *_: stop(None))
sys.addaudithook(guard)
# These are slow only the first time, and every check starts from here.
for name in ("random", "ast", "tokenize", "unicodedata"):
    __import__(name)
traceback.format_exception(Stop())
# With no collection during a run, all its objects are still young at its end.
gc.collect(), gc.freeze(), gc.disable()
serve
