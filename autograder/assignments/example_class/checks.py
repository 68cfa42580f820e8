"""The rubric. Each text holds the steps of one case. The solution gives the right answers."""

from gradescope_utils.autograder_utils.decorators import weight

from autograder.api import Student, check_class, check_files

ADA = "ada = bank.Account('Ada')\n"


@weight(0)
def test_files(student: Student) -> None:
    """bank.py is found and loads."""
    check_files(student)


@weight(3)
def test_deposit(student: Student) -> None:
    """A new account is empty, and deposits add up."""
    check_class(student, "bank.Account", [
        ADA + "ada.balance()",
        ADA + "ada.deposit(30)\nada.deposit(12)\nada.balance()",
    ])


@weight(3)
def test_withdraw(student: Student) -> None:
    """withdraw() takes money out, but never more than there is."""
    student.needs("deposit")
    check_class(student, "bank.Account", [
        ADA + f"ada.deposit(50)\nada.withdraw({amount})\nada.balance()" for amount in (20, 50, 51)
    ], public=1)


@weight(3)
def test_transfer(student: Student) -> None:
    """transfer() moves money between two accounts, and all methods work together."""
    student.needs("withdraw")
    check_class(student, "bank.Account", partial=True)  # with no list, the grader makes the cases


@weight(1)
def test_text(student: Student) -> None:
    """str() gives the owner and the balance."""
    check_class(student, "bank.Account", [ADA + "ada.deposit(7)\nstr(ada)"])
