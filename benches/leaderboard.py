"""The leaderboard of `guess scores` by csv.DictReader, as the benchmark's yardstick."""
import csv
import json
import sys
import unicodedata
from datetime import datetime

boards = {"easy": {}, "medium": {}, "hard": {}}
with open(sys.argv[1], encoding="utf-8-sig", newline="") as file:
    for row in csv.DictReader(file):
        if row["practice"] == "yes" or row["level"] not in boards:
            continue
        name = unicodedata.normalize("NFC", row["name"].strip())
        score = int(row["score"])
        game = (row["result"] != "won", -score, datetime.fromisoformat(row["time"]),
                name, int(row["guesses"]), int(row["skill"]), int(row["max"]))
        tally = boards[row["level"]].setdefault(name.casefold(), [game, 0, 0])
        tally[0] = min(tally[0], game)
        tally[1] += 1
        tally[2] += score


def entries(tallies):
    winners = sorted(tally for tally in tallies if not tally[0][0])[:10]
    for rank, ((_, score, _, name, guesses, skill, top), games, points) in enumerate(winners, 1):
        yield dict(rank=rank, name=name, score=-score, guesses=guesses, skill=skill,
                   max=top, games=games, mean=points / games)


print(json.dumps({"boards": [{"level": level, "entries": list(entries(players.values()))}
                             for level, players in boards.items()]}))
