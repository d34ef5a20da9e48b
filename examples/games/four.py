ROWS, COLUMNS = 6, 7


class Game:
    """Connect Four: drop discs into columns, and be the first with four in a line.

    A disc falls to the lowest free cell. A line runs across, down or diagonally. A full board with
    no line is a draw.
    """

    seats = 2

    def __init__(self) -> None:
        self.cells = "." * (ROWS * COLUMNS)
        self.seat = 0
        self.has_winner = False

    def to_move(self) -> int:
        return self.seat

    def moves(self, seat: int) -> list[str]:
        """A column, from 1 at the left."""
        return [
            str(column + 1) for column in range(COLUMNS) if self.cells[column] == "."
        ]

    def play(self, move: str) -> None:
        column = int(move) - 1
        row = self.cells[column::COLUMNS].rindex(".")
        at = row * COLUMNS + column
        self.cells = self.cells[:at] + "XO"[self.seat] + self.cells[at + 1 :]
        self.has_winner = any(
            self.run(row, column, down, right) + self.run(row, column, -down, -right)
            >= 3
            for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        )
        self.seat = 1 - self.seat

    def run(self, row: int, column: int, down: int, right: int) -> int:
        """How many of the mover's discs follow a cell in one direction."""
        row, column = row + down, column + right
        is_inside = 0 <= row < ROWS and 0 <= column < COLUMNS
        if is_inside and self.cells[row * COLUMNS + column] == "XO"[self.seat]:
            return 1 + self.run(row, column, down, right)
        return 0

    def scores(self) -> list[int] | None:
        if self.has_winner:
            return [self.seat, 1 - self.seat]
        return None if "." in self.cells else [0, 0]

    def lead(self, seat: int) -> int:
        """A disc near the middle lies on more lines."""
        middle = (
            self.cells[3::COLUMNS] * 2 + self.cells[2::COLUMNS] + self.cells[4::COLUMNS]
        )
        return middle.count("XO"[seat]) - middle.count("OX"[seat])

    def board(self) -> list[str]:
        return [
            self.cells[at : at + COLUMNS] for at in range(0, ROWS * COLUMNS, COLUMNS)
        ]

    def __str__(self) -> str:
        return "/".join(self.board())
