"""Which model a data folder uses."""

from pathlib import Path

from sidecat.topics.model import TopicModel


def active_model(data_folder: Path) -> TopicModel:
    return TopicModel.shipped()
