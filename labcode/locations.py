"""Where the course's notebooks and data are: beside the package in a checkout, in it in a wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE / "bundled").is_dir()
_ROOT = PACKAGE.parent if IN_CHECKOUT else PACKAGE / "bundled"

DATA = _ROOT / "data"
LABS = _ROOT / "notebooks"
KEYS = LABS / "answers"
LECTURES = LABS / "lectures"
