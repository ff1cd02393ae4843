"""From the probabilities of all topics to the few that a text is filed under."""

from msgspec import Struct

from sidecat.model.taxonomy import ROOT, Matrix, Taxonomy

_MOST_TOPICS = 2


class Thresholds(Struct):
    """The least chance for each step of filing."""

    # For the likeliest top-level topic; below it the text goes to Other.
    first: float
    # For a further top-level topic.
    second: float
    # For going down to a subtopic; below it the text stops at the parent.
    deeper: float


def file_under(probabilities: Matrix, taxonomy: Taxonomy, thresholds: Thresholds) -> list[int]:
    """The topics for one row of probabilities, best first."""
    tops = sorted(taxonomy.children[ROOT], key=probabilities.item, reverse=True)[:_MOST_TOPICS]
    filed: list[int] = []
    for topic in tops:
        if probabilities[topic] < (thresholds.second if filed else thresholds.first):
            break
        while children := taxonomy.children.get(topic):
            likeliest = max(children, key=probabilities.item)
            if probabilities[likeliest] < thresholds.deeper:
                break
            topic = likeliest
        filed.append(topic)
    return filed
