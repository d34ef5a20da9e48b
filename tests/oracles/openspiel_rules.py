"""Holds the games in a file of JSON lines to a game of OpenSpiel.

Each line has the moves, the legal moves before each, and the first seat's result. Prints the
number of plies.
"""

import json
import sys

import pyspiel

NAME = sys.argv[2]


def text(state, action):
    """An action in hotbout's notation."""
    word = state.action_to_string(action)
    if NAME == "connect_four":
        return str(action + 1)
    if NAME == "mancala":
        return str(action if action <= 6 else action - 7)
    return word


def square(name):
    """A checkers square as hotbout numbers it, with the first seat on 1 to 12."""
    return str(4 * (int(name[1]) - 1) + (7 - "abcdefgh".index(name[0])) // 2 + 1)


def checkers_moves(state, before=""):
    """OpenSpiel makes each jump of a capture a move of its own."""
    moves = {}
    for action in state.legal_actions():
        word = state.action_to_string(action)
        is_jump = abs(int(word[1]) - int(word[3])) == 2
        move = (before or square(word[:2])) + "-x"[is_jump] + square(word[2:])
        child = state.child(action)
        if is_jump and child.current_player() == state.current_player():
            moves |= checkers_moves(child, move)
        else:
            moves[move] = child
    return moves


def moves(state):
    """Each legal move, with the state after it."""
    if NAME == "checkers":
        return checkers_moves(state)
    return {text(state, it): state.child(it) for it in state.legal_actions()}


plies = 0
with open(sys.argv[1]) as lines:
    for game in map(json.loads, lines):
        state = pyspiel.load_game(NAME).new_initial_state()
        for move, legal in zip(game["moves"], game["legal"], strict=True):
            # OpenSpiel draws checkers after 40 plies with no capture, whatever has moved.
            if NAME == "checkers" and state.is_terminal() and not any(state.returns()):
                break
            children = moves(state)
            assert set(legal) == set(children), f"{legal}, {list(children)}\n{state}"
            state = children[move]
            plies += 1
        if NAME != "checkers" or (game["result"] and any(state.returns())):
            assert state.is_terminal(), str(state)
            assert state.returns()[0] == game["result"], str(state)
print(plies)
