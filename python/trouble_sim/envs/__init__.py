"""Environments for learning agents: `Env` and `VectorEnv` for Gymnasium, `aec_env` for PettingZoo.

A step is one real decision. Forced pops are played on the way, and a game that ends before the
agent's first decision is passed over. The reward is 1 for a win and -1 for a loss. Partners get
theirs when the game ends, also one who finished earlier. A game that reaches `max_pops` is
truncated where the agent would next have been asked.

`Game.actions` names the actions, which mean the same under all rules: 6 to 11 take up plus one,
double or the swap, whichever the pop shows. An observation is a table of bytes: row 0 is the
position, and row `1 + a` the result of action `a`, or zeros if that is illegal. `Game.columns`
names the columns, in which players are counted from the agent:

- four for each player's pegs, from the front: 0 at home, and otherwise one more than the step;
- `turn`: who pops next, or has won (of a team, the first partner);
- `shield`: 0, or one more than its holder;
- `extra` and `tries`: as in a `Position`;
- `number` and `face` of the pop: blank, plus one, house, shield, arrows, double, swap and pop again
  are 0 to 7;
- `seat`: the agent's own, from 0;
- `captures`: 1 if a peg that was out is sent home or knocked back.

With `observation="features"` the rows are floats from -1 to 1, which `Game.features` names. Row 0
has shares of the most that each could be, and row `1 + a` what action `a` changes, in pegs or in
one peg's whole way. A peg is in danger where a number of the die would bring an opponent to it.

A `Batch` has the same arrays, so a trained agent can play in any experiment.
"""

from typing import TYPE_CHECKING, Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("The environments need it: pip install gymnasium")
    raise

from ._single import Env
from ._vector import VectorEnv

if TYPE_CHECKING:
    from ._aec import AECEnv

__all__ = ["Env", "VectorEnv", "aec_env"]

gymnasium.register(
    "Trouble-v0", entry_point=f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv"
)


def aec_env(rules: Any = "classic", players: int | None = None, **others: Any) -> "AECEnv":
    """A PettingZoo environment with an agent in every seat. An illegal action is a `ValueError`.

    It also takes `changes`, `observation`, `max_pops` and `render_mode`, as `Env` does.
    """
    from ._aec import AECEnv

    return AECEnv(rules, players, **others)
