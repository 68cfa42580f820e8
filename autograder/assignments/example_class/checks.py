"""The rubric. A check uses the student's objects as any Python code would."""

from gradescope_utils.autograder_utils.decorators import weight

from autograder.api import Failure, Student, check_files


@weight(0)
def test_files(student: Student) -> None:
    """bank.py is found and loads."""
    check_files(student)


@weight(3)
def test_deposit(student: Student) -> None:
    """A new account is empty, and deposits add up."""
    account = student.module("bank").Account("Ada")
    assert account.balance() == 0
    account.deposit(30)
    account.deposit(12)
    assert account.balance() == 42


@weight(3)
def test_withdraw(student: Student) -> None:
    """withdraw() takes money out, but never more than there is."""
    student.needs("deposit")
    account = student.module("bank").Account("Ada")
    account.deposit(50)
    assert account.withdraw(51) is False
    assert account.balance() == 50
    assert account.withdraw(20) is True
    assert account.withdraw(30) is True
    assert account.balance() == 0


@weight(3)
def test_transfer(student: Student) -> None:
    """transfer() moves money between two accounts."""
    student.needs("withdraw")
    bank = student.module("bank")
    ada, bo = bank.Account("Ada"), bank.Account("Bo")
    ada.deposit(50)
    if bo.balance() == 50:
        raise Failure(
            "A deposit into one account also changed another account. Give each account its own "
            "balance, in __init__.", topic="All accounts share one balance",
        )
    assert ada.transfer(20, bo) is True
    assert ada.transfer(31, bo) is False
    assert ada.balance() == 30
    assert bo.balance() == 20


@weight(1)
def test_text(student: Student) -> None:
    """str() gives the owner and the balance."""
    account = student.module("bank").Account("Bo")
    account.deposit(7)
    assert str(account) == "Bo: $7"
