#!/usr/bin/env python3
"""A Trouble bot to make your own. It needs Python 3.9 or later, and nothing else.

    sim check mine --external "mine=python3 mybot.py"
    sim --bots mine,greedy --external "mine=python3 mybot.py"

`sim` knows the rules, and offers each option with the position that it leads to. This bot gives
those positions a score and takes the best. Start with the weights, then rewrite `score`.

Standard output is for answers, so print anything else with `file=sys.stderr`. For randomness use
`decision["luck"]`, as in `random.Random(decision["luck"])`: then a seed repeats a run.
"""

import json
import sys
from functools import cache
from typing import Any

# What things are worth, in steps along the track.
OUT = 30.0  # a peg that has left home
LEAD = 0.04  # a bonus that grows with the square of the step, so the front peg runs
FINISHED = 15.0  # a peg in the finish, where nobody can capture it
RIVALS = 0.0  # how much the rivals' progress counts against mine
DANGER = 0.0  # how much I fear a rival close behind

HOME = -1
Json = dict[str, Any]


@cache
def read_steps(pegs: str, track: int) -> tuple[int, ...]:
    """One player's pegs as steps from their start: "h,h,3,f1" is (-1, -1, 3, track)."""
    names = {"h": HOME, "f1": track, "f2": track + 1, "f3": track + 2, "f4": track + 3}
    return tuple(names[peg] if peg in names else int(peg) for peg in pegs.split(","))


class Bot:
    def __init__(self, hello: Json) -> None:
        self.track: int = hello["rules"]["track"]
        self.starts: list[int] = hello["starts"]

    def choose(self, decision: Json) -> int:
        """The index of the option to take."""
        me: int = decision["player"] - 1
        scores = [self.score(option["result"], me) for option in decision["options"]]
        return scores.index(max(scores))

    def score(self, position: str, me: int) -> float:
        """How good a position such as "h,h,3,f4/h,h,h,0 turn=2" is for player `me`, from 0."""
        players = [read_steps(pegs, self.track) for pegs in position.split()[0].split("/")]
        progress = [sum(map(self.worth, steps)) for steps in players]
        rivals = (sum(progress) - progress[me]) / (len(players) - 1)
        return progress[me] - RIVALS * rivals - DANGER * self.expected_loss(players, me)

    def worth(self, step: int) -> float:
        if step == HOME:
            return 0.0
        steps = min(step, self.track)
        return OUT + steps + LEAD * steps**2 + (FINISHED if step >= self.track else 0.0)

    def expected_loss(self, players: list[tuple[int, ...]], me: int) -> float:
        """Each pop that would land a rival on one of my pegs has one chance in six."""
        loss = 0.0
        for mine in players[me]:
            for rival, steps in enumerate(players):
                if rival != me and HOME < mine < self.track:
                    # The same space, in the rival's count.
                    target = (self.starts[me] + mine - self.starts[rival]) % self.track
                    ways = sum(step != HOME and 1 <= target - step <= 6 for step in steps)
                    ways += target == 0 and HOME in steps
                    loss += self.worth(mine) * ways / 6
        return loss


def send(answer: Json) -> None:
    print(json.dumps(answer), flush=True)


def main() -> None:
    bot = Bot(json.loads(sys.stdin.readline()))
    send({"protocol": 1})
    for line in sys.stdin:
        message = json.loads(line)
        choices = [bot.choose(decision) for decision in message["decisions"]]
        send({"id": message["id"], "choices": choices})


if __name__ == "__main__":
    main()
