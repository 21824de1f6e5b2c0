"""Where the dashboard's own files lie: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
SITE = _PACKAGE / "_site" if (_PACKAGE / "_site" / "app.py").exists() else _PACKAGE.parent
