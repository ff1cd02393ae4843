"""How the shipped model is trained. Run it with `make model`."""

import sidecat  # noqa: F401  # First, because it switches off onnxruntime's telemetry.
