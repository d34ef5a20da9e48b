"""Prints what python-chess finds in a PGN file, and fails if it finds an error."""

import json
import sys

import chess.pgn

games = []
with open(sys.argv[1], encoding="utf-8") as file:
    while (game := chess.pgn.read_game(file)) is not None:
        assert not game.errors, game.errors
        games.append(
            {
                "tags": dict(game.headers),
                "comments": [node.comment for node in game.mainline()],
                "clocks": [node.clock() for node in game.mainline()],
            }
        )
print(json.dumps(games))
