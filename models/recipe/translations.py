"""Model-written results in other languages, each with a short English rendering."""

from recipe.rows import TRANSLATIONS, Row, read_table
from sidecat.model.text import result_text


def with_translations(rows: list[Row]) -> tuple[list[Row], dict[str, int]]:
    """The rows with the renderings added, and for each foreign text the number of the row that it is to be read as."""
    rows, numbers = list(rows), {}
    for path in sorted(TRANSLATIONS.glob("*.tsv")):
        for row in read_table(path):
            numbers[result_text(row["title"], row["snippet"], row["site"])] = len(rows)
            rows.append(Row(row["english"], "", "", row["topic"], written=True))
    return rows, numbers
