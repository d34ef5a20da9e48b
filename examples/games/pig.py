class Game:
    """Pig: roll a die as often as you dare, and be the first to bank the goal.

    Each roll adds to your pot. A 1 empties it and ends your turn. To hold is to bank the pot and
    end your turn.
    """

    def __init__(self, seats: int = 2, goal: int = 50) -> None:
        self.seats = seats
        self.goal = goal
        self.banks = [0] * seats
        self.pot = 0
        self.seat = 0
        self.is_rolling = False

    def to_move(self) -> int | str:
        return "chance" if self.is_rolling else self.seat

    def moves(self, seat: int) -> list[str]:
        """roll or hold; for chance, the number on the die."""
        return ["roll", "hold"] if self.pot else ["roll"]

    def chances(self) -> dict[str, int]:
        return {face: 1 for face in "123456"}

    def play(self, move: str) -> None:
        self.is_rolling = move == "roll"
        if move == "hold":
            self.banks[self.seat] += self.pot
        if move in ("hold", "1"):
            self.pot = 0
            self.seat = (self.seat + 1) % self.seats
        elif move != "roll":
            self.pot += int(move)

    def scores(self) -> list[int] | None:
        return self.banks if max(self.banks) >= self.goal else None

    def lead(self, seat: int) -> float:
        """A pot is not safe yet, so it counts for less than a bank."""
        points = [
            bank + 0.8 * self.pot * (it == self.seat)
            for it, bank in enumerate(self.banks)
        ]
        return points.pop(seat) - max(points, default=0)

    def __str__(self) -> str:
        return f"banks {self.banks}, pot {self.pot}, seat {self.seat}"
