import os
import unittest
from pathlib import Path

import hotbout
import pandas


def at_random(turn):
    turn.report(score=1.6, depth=2)
    return turn.rng.choice(turn.moves)


def greedy(turn):
    return max(turn.moves, key=lambda move: turn.state.after(move).lead(turn.seat))


class MatchTest(unittest.TestCase):
    def test_pandas_reads_the_records(self):
        table = pandas.DataFrame(
            hotbout.match(greedy, "random", game="ataxx", games=4, seed=1)
        )
        self.assertEqual(table.winner.value_counts().to_dict(), {"greedy": 4})
        self.assertEqual(
            table.players[:2].tolist(), [["greedy", "random"], ["random", "greedy"]]
        )
        self.assertEqual(
            list(table.columns.sort_values()), sorted(hotbout.Record.__annotations__)
        )

    def test_a_function_plays_as_its_file_does(self):
        Path("ana.py").write_text(
            "def choose(turn):\n    turn.report(score=1.6, depth=2)\n"
            "    return turn.rng.choice(turn.moves)"
        )
        here, there = (
            hotbout.match(agent, "level1", game="four", games=2, seed=5)
            for agent in (at_random, Path("ana.py"))
        )
        self.assertEqual(
            [game["moves"] for game in here], [game["moves"] for game in there]
        )
        self.assertEqual(here[0]["reports"][0], there[0]["reports"][0])
        self.assertEqual(here[0]["reports"][0]["score"], 2)

    def test_a_function_runs_in_this_process_and_its_exception_comes_here(self):
        def broken(turn):
            raise KeyError(os.getpid(), turn.nodes)

        with self.assertRaises(KeyError) as caught:
            hotbout.match(broken, "random", game="nim", nodes=7)
        self.assertEqual(caught.exception.args, (os.getpid(), 7))

    def test_a_forfeit_gives_a_warning(self):
        def slow(turn):
            while turn.time_left > -1:
                sum(range(1000))
            return turn.moves[0]

        with self.assertWarnsRegex(UserWarning, "forfeited 2 .* illegal"):
            hotbout.match(lambda turn: 9, at_random, game="nim", games=2)
        with self.assertWarnsRegex(UserWarning, "slow forfeited 1 .* ran out of time"):
            hotbout.match(slow, at_random, game="nim", games=1, move_time=0.001)

    def test_any_kind_of_game_is_played(self):
        for name in ["kuhn", "pig", "rps", "tsuro:size=4"]:
            games = hotbout.match(at_random, at_random, "random", game=name, games=1)
            self.assertEqual([game["forfeits"] for game in games], [[], [], []])

    def test_what_cannot_be_played_is_refused(self):
        for agents, options, words in [
            (["random"], {}, "more agents"),
            (["random", "levl1"], {}, "level1"),
            (["random", "random"], {"nodes": 1, "depth": 1}, "only one of"),
            (["random", "random"], {"clock": "soon"}, "is no time"),
        ]:
            with self.assertRaisesRegex(ValueError, words):
                hotbout.match(*agents, **options)
