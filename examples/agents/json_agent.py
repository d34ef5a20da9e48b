"""Plays any game at random."""

import json
import random
import sys

for line in sys.stdin:
    turn = json.loads(line)
    dice = random.Random(f"{turn['seed']} {turn['position']}")
    print(json.dumps({"move": dice.choice(turn["moves"])}), flush=True)
