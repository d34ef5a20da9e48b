import random
import unittest
import warnings

import hotbout
from pettingzoo.test import api_test, seed_test


class EnvironmentTest(unittest.TestCase):
    def test_every_game_passes_the_api_test(self):
        # Its warnings are advice on taste, such as that an observation should be no dictionary.
        warnings.simplefilter("ignore")
        for name in hotbout.games():
            with self.subTest(name):
                env = hotbout.pettingzoo(name)
                random.seed(1)
                env.reset(seed=1)
                for space in env.action_spaces.values():
                    space.seed(1)
                api_test(env, num_cycles=30)

    def test_a_seed_repeats_the_luck(self):
        seed_test(lambda: hotbout.pettingzoo("pig"), num_cycles=30)

    def test_actions_are_moves_and_the_reward_is_the_result(self):
        env = hotbout.pettingzoo("tictactoe")
        env.reset()
        self.assertEqual(env.moves, list("012345678"))
        for action in [0, 3, 1, 4]:
            env.step(action)
        self.assertEqual(
            env.last()[0]["action_mask"].nonzero()[0].tolist(), [2, 5, 6, 7, 8]
        )
        with self.assertRaisesRegex(ValueError, "not a legal action"):
            env.step(0)
        env.step(2)
        self.assertEqual(env.rewards, {"seat_0": 1, "seat_1": -1})
