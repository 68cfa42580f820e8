"""A bank account, in whole dollars."""


class Account:
    """One person's money."""

    def __init__(self, owner: str) -> None:
        """Open an empty account."""
        self._owner = owner
        self._balance = 0

    def balance(self) -> int:
        """Return the money in the account."""
        return self._balance

    def deposit(self, amount: int) -> None:
        """Put money in."""
        self._balance += amount

    def withdraw(self, amount: int) -> bool:
        """Take money out, if there is enough. Return whether there was."""
        if amount > self._balance:
            return False
        self._balance -= amount
        return True

    def transfer(self, amount: int, other: "Account") -> bool:
        """Move money to another account, if there is enough. Return whether there was."""
        if not self.withdraw(amount):
            return False
        other.deposit(amount)
        return True

    def __str__(self) -> str:
        """Return the owner and the balance, as in "Ada: $30"."""
        return f"{self._owner}: ${self._balance}"
