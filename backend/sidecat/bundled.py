"""Where the extension and the shipped model lie: inside the package in a wheel, at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]

EXTENSION = _ROOT / "extension"
SHIPPED_MODEL = _ROOT / "models" / "shipped"
