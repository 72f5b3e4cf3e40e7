"""A bot that plays at random, and goes wrong in the way that its arguments name."""

import json
import os
import signal
import sys
import time

act, *habits = sys.argv[1:]
misdeeds = []


def send(answer):
    if act == "untidy":
        sys.stderr.write("thinking\n" * 20_000)
        sys.stdout.buffer.write(f"\ufeff{json.dumps(answer)}\r\n\r\n".encode())
    else:
        sys.stdout.write(f"{json.dumps(answer)}\n" * (2 if act == "twice" else 1))
    sys.stdout.flush()


def misbehave(decision):
    if not misdeeds:
        misdeeds.append(f"misbehaving on the pop {decision['pop']} in {decision['position']}")
        print("earlier words\n" * 10_000 + misdeeds[0], file=sys.stderr)
    if act == "crash":
        raise ValueError("no captures, please")
    if act == "segfault":
        os.kill(os.getpid(), signal.SIGSEGV)
    if act == "hang":
        time.sleep(600)
    if act == "chatter":
        print("a capture!")
    while act == "flood":
        sys.stdout.write("x" * 10_000)
    return -1 if act == "illegal" else 0


def choose(decision):
    faults = ("crash", "segfault", "hang", "illegal", "chatter", "flood")
    can_capture = any(option["captures"] for option in decision["options"])
    if act in faults and can_capture and os.path.exists("armed"):
        return misbehave(decision)
    luck = os.urandom(1)[0] if act == "unseeded" else decision["luck"]
    choice = luck % len(decision["options"])
    return float(choice) if act == "untidy" else choice


def forecast(position):
    """Each player's share of the pegs that are out, with one more each so that none is zero."""
    sides = position.split()[0].split("/")
    out = [5 - side.count("h") for side in sides]
    return [count if act == "overconfident" else count / sum(out) for count in out]


if act == "arguments":
    sys.exit(repr(habits))
if "own-group" in habits:
    os.setpgid(0, 0)
if "stubborn" in habits:
    for name in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(name, signal.SIG_IGN)
    child = os.fork()
    if child == 0:
        time.sleep(600)
        sys.exit()
    with open("ids", "a") as ids:
        ids.write(f"{os.getpid()} {child}\n")

send({"protocol": 1, "forecasts": act in ("forecaster", "overconfident")})
if act == "deaf":
    time.sleep(600)
sys.stdin.readline()
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "forecast":
        send({"id": message["id"], "chances": forecast(message["position"])})
    else:
        # Faults begin once batches are large, so that `sim` has to find the decision at fault.
        if len(message["decisions"]) >= 8:
            open("armed", "w").close()
        choices = [choose(decision) for decision in message["decisions"]]
        send({"id": message["id"], "choices": [] if act == "short" else choices})
if "stubborn" in habits:
    time.sleep(600)
