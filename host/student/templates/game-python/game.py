class Game:
    """Take one, two or three stones. Whoever takes the last one wins.

    This text is what `hotbout rules` shows.
    """

    seats = 2

    def __init__(self, pile: int = 21) -> None:  # the options, with their defaults
        self.pile = pile
        self.seat = 0

    def to_move(self) -> int:  # a seat; a list of seats that move at once; or "chance"
        return self.seat

    def moves(self, seat: int) -> list[str]:
        """The number of stones to take."""
        return [str(count) for count in (1, 2, 3) if count <= self.pile]

    def play(self, move: str) -> None:
        self.pile -= int(move)
        self.seat = 1 - self.seat

    def scores(
        self,
    ) -> list[int] | None:  # None until the game is over; higher is better
        return None if self.pile else [self.seat, 1 - self.seat]

    def __str__(self) -> str:
        return f"{self.pile} {self.seat}"

    # You may add chances(), view(seat), sample(view, seat, rng), lead(seat), board() and parse(text).
