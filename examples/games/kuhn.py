import random
from typing import Any

CARDS = "JQK"


class Game:
    """Kuhn poker: one card each from a pack of three, and one round of betting.

    Each seat puts in one chip. In turn, a seat passes or bets one more. To pass after a bet is to
    fold, and to bet after one is to call. If nobody folds, the higher card takes the pot.
    """

    seats = 2

    def __init__(self) -> None:
        self.cards: list[str] = []
        self.bets: list[str] = []

    def to_move(self) -> int | str:
        return "chance" if len(self.cards) < 2 else len(self.bets) % 2

    def moves(self, seat: int) -> list[str]:
        """pass or bet; for chance, the card that is dealt."""
        return ["pass", "bet"]

    def chances(self) -> dict[str, int]:
        return {card: 1 for card in CARDS if card not in self.cards}

    def play(self, move: str) -> None:
        (self.cards if move in CARDS else self.bets).append(move)

    def scores(self) -> list[int] | None:
        last = self.bets[-2:]
        if last == ["bet", "pass"]:
            winner, chips = len(self.bets) % 2, 1
        elif last in (["pass", "pass"], ["bet", "bet"]):
            winner = int(CARDS.index(self.cards[1]) > CARDS.index(self.cards[0]))
            chips = 2 if "bet" in last else 1
        else:
            return None
        return [chips if seat == winner else -chips for seat in (0, 1)]

    def view(self, seat: int) -> dict[str, Any]:
        return {"card": "".join(self.cards[seat : seat + 1]), "bets": self.bets}

    @classmethod
    def sample(cls, view: dict[str, Any], seat: int, rng: random.Random) -> "Game":
        game = cls()
        game.cards = [rng.choice(CARDS.replace(view["card"], ""))]
        game.cards.insert(seat, view["card"])
        game.bets = list(view["bets"])
        return game

    def __str__(self) -> str:
        return " ".join(self.cards + self.bets)
