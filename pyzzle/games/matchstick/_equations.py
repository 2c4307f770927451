"""Equations as text: reading them, and telling whether they are true."""

import re

from pyzzle.errors import PyzzleError, quoted

MAX_SYMBOLS = 20
_MAX_TYPED = 200
# NFKC is avoided, since it would read 2² as 22. A Japanese keyboard types ー for the minus key.
_PLAIN = str.maketrans("０１２３４５６７８９＋＝－−–ー", "0123456789+=----")
_SUM = r"[0-9]+(?:[+-][0-9]+)*"
_TERM = re.compile(r"[+-]?[0-9]+")
_LEADING_ZERO = re.compile(r"(?<![0-9])0[0-9]")


def read_equation(typed: object) -> str:
    """`typed` in ASCII without spaces, if it has the form of an equation. It may be false."""
    if not isinstance(typed, str):
        raise PyzzleError(f"An equation must be text such as '6+4=4', not {type(typed).__name__}.")
    if len(typed) > _MAX_TYPED or len(equation := "".join(typed.split()).translate(_PLAIN)) > MAX_SYMBOLS:
        raise PyzzleError(f"The equation is too long. The limit is {MAX_SYMBOLS} digits and signs.")
    if stray := re.search(r"[^0-9+=-]", equation):
        raise PyzzleError(f"{quoted(stray[0])} cannot be laid in sticks. Use only digits, +, - and =.")
    if equation.count("=") != 1:
        raise PyzzleError(f"{quoted(equation)} must have exactly one =, as in 6+4=4.")
    if not re.fullmatch(f"{_SUM}={_SUM}", equation):
        raise PyzzleError(f"Every sign in {quoted(equation)} needs a number on both sides, as in 6+4=4.")
    return equation


def has_leading_zero(equation: str) -> bool:
    """Whether a number is written like 05."""
    return _LEADING_ZERO.search(equation) is not None


def is_true(equation: str) -> bool:
    """Whether the sides are equal, and every number is properly written."""
    left, right = (sum(map(int, _TERM.findall(side))) for side in equation.split("="))
    return left == right and not has_leading_zero(equation)
