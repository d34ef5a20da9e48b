import copy
import doctest
import multiprocessing
import pickle
import random
import unittest
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import hotbout


def perft(state, depth):
    if depth == 1:
        return len(state.moves())
    return sum(perft(state.after(move), depth - 1) for move in state.moves())


def random_game(game, most=60):
    dice = random.Random(1)
    states = [game.start(seed=1)]
    while states[-1].scores is None and len(states) < most:
        states.append(states[-1].after(dice.choice(states[-1].moves())))
    return states


class StateTest(unittest.TestCase):
    def test_the_example_in_the_docstring_holds(self):
        self.assertEqual(doctest.testmod(hotbout)[:], (0, 3))

    def test_move_counts_are_the_published_ones(self):
        for name, depth, count in [
            ("ataxx", 3, 6460),
            ("chess", 3, 8902),
            ("four", 2, 49),
        ]:
            self.assertEqual(perft(hotbout.game(name).start(), depth), count)

    def test_every_games_states_are_values(self):
        self.assertLessEqual({"ataxx", "settlers", "kuhn"}, set(hotbout.games()))
        for name in hotbout.games():
            with self.subTest(name):
                states = random_game(hotbout.game(name))
                again = pickle.loads(pickle.dumps(states))
                self.assertEqual(again, states)
                self.assertEqual(set(again), set(states))
                self.assertEqual(
                    [it.moves() for it in again], [it.moves() for it in states]
                )
                self.assertIs(copy.deepcopy(states[0]), states[0])
                self.assertEqual(len({state.planes(0).shape for state in states}), 1)
                ElementTree.fromstring(states[-1]._repr_svg_())

    def test_a_state_says_who_moves_and_how_it_ended(self):
        start = hotbout.game("tictactoe", k=3).parse("XX_OO____")
        end = start.after(2)
        self.assertEqual((start.to_move, start.scores), (0, None))
        self.assertEqual(
            (end.to_move, end.moves(), end.result(0), end.result(1)), (None, [], 1, -1)
        )
        self.assertEqual(str(start), "XX_OO____")
        with self.assertRaises(AttributeError):
            start.to_move = 1

    def test_chance_has_probabilities(self):
        rolling = hotbout.game("pig").start().after("roll")
        self.assertEqual(rolling.to_move, "chance")
        self.assertEqual(rolling.chances(), dict.fromkeys("123456", 1 / 6))

    def test_planes_hold_no_secret(self):
        start = hotbout.game("kuhn").start()
        mine = start.after(start.moves()[0])
        one, other = (mine.after(card) for card in mine.moves())
        self.assertEqual(one.planes(0).tolist(), other.planes(0).tolist())
        self.assertNotEqual(one.planes(1).tolist(), other.planes(1).tolist())

    def test_errors_say_what_would_do(self):
        with self.assertRaisesRegex(
            ValueError, "'7' is not a legal move here; .* 1, 2, 3$"
        ):
            hotbout.game("nim").start().after("7")
        with self.assertRaisesRegex(ValueError, "ataxx"):
            hotbout.game("atax")
        with self.assertRaisesRegex(IndexError, "no seat from 0 to 1"):
            hotbout.game("nim").start().lead(2)

    def test_a_dropped_game_serves_other_threads_and_processes(self):
        start = hotbout.game("./games/four.py").start()
        children = [start.after(move) for move in start.moves()]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            self.assertEqual(
                pool.starmap(perft, [(it, 2) for it in children]), [49] * 7
            )
        with ThreadPoolExecutor(2) as pool:
            self.assertEqual(list(pool.map(perft, children, [2] * 7)), [49] * 7)
        self.assertEqual(perft(start, 3), 343)
