"""Leap years in the Gregorian calendar."""


def is_leap_year(year: int) -> bool:
    """Return whether the year has a 29 February."""
    if year % 100 == 0:
        return True
    return year % 4 == 0


def days_in_year(year: int) -> int:
    """Return the number of days in the year."""
    return 366 if is_leap_year(year) else 365
