"""What usually lies behind the errors that beginners meet."""

import re

ADVICE = {
    "bitwise_xor|operand type.s. for \\^": "In Python a power is written `**`, not `^`.",
    "must be square": "`solve` and `inv` need a square matrix, such as ΦᵀΦ. Φ itself is not one.",
    "NoneType": (
        "Something is `None`. `shuffle`, `.sort()` and `.append()` work in place and give `None`, "
        "as does a function with no `return`."
    ),
    "^matmul|not aligned": (
        "In `A @ B`, A needs as many columns as B has rows. Print both shapes: is a `.T` missing?"
    ),
    "could not be broadcast": (
        "Two arrays have shapes that do not match; the error lists them. `*` works entry by entry, "
        "and a matrix product is `@`."
    ),
    "'list'|list indices|only integer scalar arrays": (
        "A Python list may be being used as an array. `np.array(...)` converts it."
    ),
    "must be of integer|only integers, slices|cannot be interpreted as an integer": (
        "Row numbers and counts must be integers. `/` always gives a float, and `//` does not."
    ),
    "^name .* is not defined": "Check its spelling, and that you ran the cell that defines it.",
}


def advice_for(error: BaseException) -> str:
    """A sentence about the likely cause, with a space before it; or nothing."""
    return next((f" {text}" for sign, text in ADVICE.items() if re.search(sign, str(error))), "")
