"""A function as an external bot of the command line."""

import json
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial

from . import _native
from ._bots import Function, as_bot

PROTOCOL = 1


def serve(bot: Function) -> None:
    """Answers `sim` on standard input and output, for `--external "mine=python mybot.py"`.

    The bot plays as it would in `play`. With `--bots mine:danger=1.5`, its function also gets the
    argument `danger=1.5`. What it prints goes to standard error.
    """
    send = partial(print, file=sys.stdout, flush=True)
    hello = json.loads(sys.stdin.readline())
    game = _native.Game(players=hello["players"], changes=hello["rules"])
    parameters = {name: _read(text) for name, text in hello["parameters"].items()}
    bot = as_bot(bot)
    bot = replace(bot, function=partial(bot.function, **parameters))

    send(json.dumps({"protocol": PROTOCOL}))
    with redirect_stdout(sys.stderr):
        for message in map(json.loads, sys.stdin):
            decisions = [(it["position"], it["pop"], it["luck"]) for it in message["decisions"]]
            send(json.dumps({"id": message["id"], "choices": _native.choose(bot, game, decisions)}))


def _read(text: str) -> object:
    """A number or a truth, or else the text."""
    try:
        return json.loads(text)
    except ValueError:
        return text
