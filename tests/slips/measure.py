"""Makes one slip at a time in each correct game, and counts what the checker says of the copies.

Usage: measure.py GUESS [FOLDER]. The copies and the reports are kept in FOLDER, if it is given.
"""
import ast
import collections
import contextlib
import copy
import io
import json
import os
import pathlib
import random
import re
import signal
import subprocess
import sys
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
# The aim for passes is 1%. Its bound only catches a step back from the figure in docs/checker.md.
LEAST_FAILED, MOST_PASSED = 0.95, 0.025
SESSIONS, MOST_LINES = 400, 60

SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE], ast.Eq: [ast.NotEq, ast.GtE, ast.LtE], ast.NotEq: [ast.Eq, ast.Lt],
    ast.In: [ast.NotIn], ast.NotIn: [ast.In], ast.And: [ast.Or], ast.Or: [ast.And],
    ast.Add: [ast.Sub], ast.Sub: [ast.Add],
}


def changes(node):
    """Each slip that can be made in one node, as a field and its new value."""
    if isinstance(node, ast.Compare):
        for at, old in enumerate(node.ops):
            for new in SWAPS[type(old)]:
                yield "ops", node.ops[:at] + [new()] + node.ops[at + 1:]
    elif isinstance(node, (ast.BoolOp, ast.BinOp, ast.AugAssign)):
        yield from (("op", new()) for new in SWAPS.get(type(node.op), []))
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield "value", not node.value
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (("value", node.value + step) for step in (-1, 1))
    for field in ("body", "orelse"):
        lines = getattr(node, field, None)
        for at, line in enumerate(lines if isinstance(lines, list) else []):
            for others in in_place_of(line):
                yield field, lines[:at] + others + lines[at + 1:] or [ast.Pass()]


def in_place_of(line):
    """What a statement may turn into: nothing, an `if`, or itself with its last line outdented."""
    if not hasattr(line, "body"):
        yield []
    if isinstance(line, ast.While):
        yield [ast.If(line.test, line.body, line.orelse)]
    for field in ("orelse", "body"):
        block = getattr(line, field, None)
        if block:
            if len(block) > 1:
                shorter = copy.copy(line)
                setattr(shorter, field, block[:-1])
                yield [shorter, block[-1]]
            break


def copies(source):
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        for field, new in list(changes(node)):
            old = getattr(node, field)
            setattr(node, field, new)
            text = ast.unparse(tree) + "\n"
            setattr(node, field, old)
            with contextlib.suppress(SyntaxError):
                compile(text, "copy", "exec")
                yield text


class Player:
    """Answers as a person might, and mostly guesses the middle."""

    def __init__(self, seed, types_words):
        self.dice, self.types_words = random.Random(seed), types_words
        self.range = self.left = (1, 100)

    def __call__(self, screen):
        pick, prompt = self.dice.choice, screen.splitlines()[-1].lower()
        if self.types_words and "/n" not in prompt and self.dice.random() < 0.1:
            return pick(["cat", "", "0", "-1"])
        if "guess" in prompt:
            return str(self.guess(screen))
        self.left = self.range
        if offered := re.search(r"\((\w+/[\w/]+)\)", prompt):
            return pick(offered[1].split("/") + offered[1].split("/")[:1])
        if "choose" in prompt:
            return pick("123")
        number = pick([1, 2, 5, 20, 100])
        if "bound" in prompt or "level" in prompt:
            low = number if "lower" in prompt else 1 if "level" in prompt else self.range[0]
            self.range = self.left = (low, max(low, number))
        return "Sam" if "name" in prompt else str(number)

    def guess(self, screen):
        (low, high), (least, most) = self.left, self.range
        if re.search(r"too (low|small)|is higher", screen, re.I):
            low = max(low, self.last + 1)
        elif re.search(r"too (high|big|large)|is lower", screen, re.I):
            high = min(high, self.last - 1)
        self.left = (low, high)
        odd = [least - 1, least, most, most + 1, self.dice.randint(least, most)]
        self.last = self.dice.choice(odd) if self.dice.random() < 0.2 else (low + high) // 2
        return self.last


class Stop(BaseException):
    pass


def stop(*_):
    raise Stop


def session(code, seed, player):
    """All that a player sees and types, and then the score file without the size of its scores."""
    screen, seen = io.StringIO(), []

    def ask(prompt):
        seen.append(screen.getvalue() + prompt)
        screen.seek(0), screen.truncate()
        seen.append(player(seen[-1]) if len(seen) < 2 * MOST_LINES else stop())
        return seen[-1]

    scores = pathlib.Path("scores.txt")
    scores.write_text("")
    random.seed(seed)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
    try:
        with contextlib.redirect_stdout(screen):
            exec(code, {"input": ask})
    except (SystemExit, Stop):
        pass
    except Exception as error:
        seen.append(repr(error))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return seen, screen.getvalue(), re.sub(r"-?\d+", "#", scores.read_text())


def telling_copies(game):
    """The copies of a game that a player could tell from it."""
    types_words = game.parent.name in ("cs50p", "levels")

    def sessions(text):
        code = compile(text, "game", "exec")
        return (session(code, seed, Player(seed, types_words)) for seed in range(SESSIONS))

    right = list(sessions(game.read_text()))
    for text in dict.fromkeys(copies(game.read_text())):
        if any(own != other for own, other in zip(right, sessions(text))):
            yield text


def verdicts(guess, assignment, files):
    command = [guess, "check", "--assignment", assignment, "--format", "json", *files]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    return json.loads(report)["programs"]


def main(guess, folder):
    guess, totals = os.path.abspath(guess), collections.Counter()
    os.makedirs(folder, exist_ok=True)
    os.chdir(folder)
    signal.signal(signal.SIGVTALRM, stop)
    for game in sorted(HERE.glob("*/*.py")):
        assignment, name = game.parent.name, f"{game.parent.name}-{game.stem}"
        if verdicts(guess, assignment, [game])[0]["verdict"] != "pass":
            sys.exit(f"{name} is correct, but does not pass")
        os.makedirs(name, exist_ok=True)
        texts = list(telling_copies(game))
        files = [pathlib.Path(f"{name}/{at:03}.py") for at in range(len(texts))]
        for file, text in zip(files, texts):
            file.write_text(text)
        programs = verdicts(guess, assignment, files)
        pathlib.Path(name + ".json").write_text(json.dumps(programs))
        counts = collections.Counter(program["verdict"] for program in programs)
        print(name, dict(counts), flush=True)
        totals += counts
    print(f"{totals.total()} copies:", dict(totals))
    is_met = totals["fail"] >= LEAST_FAILED * totals.total()
    sys.exit(0 if is_met and totals["pass"] <= MOST_PASSED * totals.total() else 1)


with tempfile.TemporaryDirectory() as scratch:
    main(sys.argv[1], sys.argv[2] if sys.argv[2:] else scratch)
