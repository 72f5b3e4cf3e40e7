"""Bots that worker processes can import, and that `sim` can run: `players.py hunter`."""

import sys

import numpy as np

import trouble_sim as ts


def hunter(decision, captures=True):
    """Captures if it can, and otherwise goes by its luck. Options count from the rear peg."""
    options = decision.options
    wanted = [i for i, option in enumerate(options) if captures and option.captures]
    return wanted[-1] if wanted else decision.luck % len(options)


def hunt_all(batch):
    """The same, for rules with no Power Die: their actions are 4 to 0 in the order of options."""
    masks, captures = batch.masks[:, ::-1], batch.observations[:, 1:, -1]
    lucky = (masks.cumsum(axis=1) > (batch.luck % masks.sum(axis=1))[:, None]).argmax(axis=1)
    return np.where(captures.any(axis=1), captures.argmax(axis=1), 4 - lucky)


batch_hunter = ts.Bot(hunt_all, name="hunter", batch=True)


def by_sums(batch):
    """Every byte of an observation has a part in its choice."""
    return ((1 + batch.observations[:, 1:].sum(axis=2) % 7) * batch.masks).argmax(axis=1)


summing = ts.Bot(by_sums, name="summing", batch=True)


def failing(decision):
    raise KeyError("no idea")


if __name__ == "__main__":
    ts.serve(globals()[sys.argv[1]])
