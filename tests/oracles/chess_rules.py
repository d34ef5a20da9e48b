"""Holds the games in a file of JSON lines, and the same games in PGN, to python-chess.

Each line has the legal moves before each move, and the game's ending. Prints the number of plies.
"""

import json
import sys

import chess
import chess.pgn


def ending(board):
    endings = {
        "checkmate": board.is_checkmate(),
        "insufficient-material": board.is_insufficient_material(),
        "stalemate": board.is_stalemate(),
        "fifty-moves": board.halfmove_clock >= 100,
        "repetition": board.is_repetition(3),
    }
    return next((name for name, holds in endings.items() if holds), None)


plies = 0
with open(sys.argv[1]) as lines, open(sys.argv[2]) as pgn:
    for game in map(json.loads, lines):
        written = chess.pgn.read_game(pgn)
        assert not written.errors, written.errors
        board = written.board()
        for move, legal in zip(written.mainline_moves(), game["legal"], strict=True):
            assert ending(board) is None, board.fen()
            assert set(legal) == set(map(board.uci, board.legal_moves)), board.fen()
            board.push(move)
            plies += 1
        assert ending(board) == game["ending"], board.fen()
        assert board.result(claim_draw=True) == written.headers["Result"], board.fen()
print(plies)
