"""A bank account, in whole dollars."""


class Account:
    """One person's money."""

    def __init__(self, owner: str) -> None:
        """Open an empty account."""
        raise NotImplementedError  # Replace this line with your code.

    def balance(self) -> int:
        """Return the money in the account."""
        raise NotImplementedError  # Replace this line with your code.

    def deposit(self, amount: int) -> None:
        """Put money in."""
        raise NotImplementedError  # Replace this line with your code.

    def withdraw(self, amount: int) -> bool:
        """Take money out, if there is enough. Return whether there was."""
        raise NotImplementedError  # Replace this line with your code.

    def transfer(self, amount: int, other: "Account") -> bool:
        """Move money to another account, if there is enough. Return whether there was."""
        raise NotImplementedError  # Replace this line with your code.

    def __str__(self) -> str:
        """Return the owner and the balance, as in "Ada: $30"."""
        raise NotImplementedError  # Replace this line with your code.
