"""A small corpus, drawn from model-written word lists."""

import csv
import random

WORDS = {
    "Nature/Cats": "jaguar leopard panthera predator prey rainforest habitat spotted cat cubs species hunts mammal",
    "Nature/Birds": "sparrow eagle feathers nest wings migration beak songbird habitat species flock eggs owl",
    "Machines/Cars": "coupe engine horsepower gearbox roadster handling drive car road speed fuel convertible review",
    "Machines/Planes": "airliner cockpit runway engine jet pilot cabin altitude speed fuel turbine landing airport",
    "Sport": "football touchdown quarterback coach season roster playoffs team draft game stadium scores nfl",
}
FILLER = "guide page news story latest online free best world today home about read".split()  # noqa: SIM905


def sentence(topic, chance):
    words = chance.sample(WORDS[topic].split(), 5) + chance.sample(FILLER, 3)
    return " ".join(chance.sample(words, len(words)))


def documents(each=24, seed=0):
    """Texts and their labels."""
    chance = random.Random(seed)
    labels = [topic for _ in range(each) for topic in WORDS]
    return [sentence(topic, chance) for topic in labels], labels


def write_table(path, texts, labels):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "label"), *zip(texts, labels, strict=True)])
    return path
