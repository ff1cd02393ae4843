"""Write the extension as a zip for each browser, each with only the manifest keys that its browser knows."""

import json
import sys
import zipfile
from pathlib import Path

EXTENSION = Path(__file__).resolve().parents[1] / "extension"
# For each browser: the top-level keys, and the key of `background`, that are for the other one.
_FOREIGN_KEYS = {
    "chromium": (["browser_specific_settings"], "scripts"),
    "firefox": (["key", "minimum_chrome_version"], "service_worker"),
}


def write_zip(browser: str, folder: Path) -> Path:
    manifest = json.loads((EXTENSION / "manifest.json").read_text("utf-8"))
    top_level_keys, background_key = _FOREIGN_KEYS[browser]
    for key in top_level_keys:
        del manifest[key]
    del manifest["background"][background_key]
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"sidecat-{browser}.zip"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", json.dumps(manifest, indent=2))
        archive.write(EXTENSION.parent / "LICENSE", "LICENSE")
        for path in sorted(EXTENSION.rglob("[!.]*")):
            if path.is_file() and path != EXTENSION / "manifest.json":
                archive.write(path, path.relative_to(EXTENSION))
    return target


if __name__ == "__main__":
    for name in _FOREIGN_KEYS:
        print(write_zip(name, Path(sys.argv[1])))
