"""Where the extension and the shipped model lie: inside the package in a wheel, at the top of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]

EXTENSION = _ROOT / "extension"
SHIPPED_MODEL = _ROOT / "models" / "shipped"
