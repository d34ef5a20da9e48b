BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class Game:
    """Rock, paper, scissors, over many rounds: learn the other seat's habits.

    Both seats choose at once. Whoever wins more rounds wins the game.
    """

    seats = 2

    def __init__(self, rounds: int = 20) -> None:
        self.rounds = rounds
        self.played: list[list[str]] = []

    def to_move(self) -> list[int]:
        return [0, 1]

    def moves(self, seat: int) -> list[str]:
        """rock, paper or scissors."""
        return list(BEATS)

    def play(self, move: list[str]) -> None:
        self.played.append(move)

    def wins(self, seat: int) -> int:
        return sum(BEATS[both[seat]] == both[1 - seat] for both in self.played)

    def scores(self) -> list[int] | None:
        return [self.wins(0), self.wins(1)] if len(self.played) == self.rounds else None

    def lead(self, seat: int) -> int:
        return self.wins(seat) - self.wins(1 - seat)

    def __str__(self) -> str:
        hands = ("".join(both[seat][0] for both in self.played) for seat in (0, 1))
        return "\n".join(
            f"seat {it}: {self.wins(it)} won {hand}" for it, hand in enumerate(hands)
        )
