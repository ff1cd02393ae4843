import os
import time
from pathlib import Path
from typing import Any

import click

from sidecat.cli.corpus_options import corpus_options, existing, print_notes, take_layout
from sidecat.cli.output import json_option, plain, report
from sidecat.errors import SidecatError


@click.command("train")
@click.argument("corpus", type=existing)
@click.option(
    "--out",
    metavar="MODEL",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The model file to write.",
)
@click.option("--force", is_flag=True, help="Replace MODEL if it exists.")
@click.option("--recipe", metavar="cats", help="CatS: a binary Complement Naive Bayes for each topic, with Other.")
@click.option(
    "--representation",
    metavar="NAME",
    help="Parts joined by dashes, as in m-norm-logtf: m (stems), norm, 01, tf or logtf, idf, stopwords, digits, "
    "words2, chars3to5, lead, tags, lsi200, encoder.",
)
@click.option("--selection", metavar="NAME", help="Rank features by frequency, chi, ig, gr, su, relieff or fisher.")
@click.option("--features", type=click.IntRange(1), help="How many to keep.  [default: chosen by validation]")
@click.option(
    "--learner",
    metavar="NAME",
    help="blend, cnb, mnb, bnb, shrinkage, svm, maxent, least-squares, perceptron, knn or tree.",
)
@click.option("--reduction", metavar="NAME", help="one-against-all, round-robin or error-correcting.")
@click.option("--hierarchy", metavar="NAME", help="flat, or a classifier at each topic, searched greedy or best-first.")
@click.option("--stop-below", metavar="CHANCE", type=float, help="Stop at a topic whose best subtopic is less likely.")
@click.option("--other", is_flag=True, help="Each topic says yes or no, so a document gets several, or Other.")
@click.option("--seed", type=click.IntRange(0, 2**31), help="For everything random.  [default: 0]")
@corpus_options
@json_option
def command(corpus: Path, out: Path, force: bool, recipe: str | None, as_json: bool, **options: Any) -> None:
    """Train a classifier on your own topics.

    CORPUS is a CSV, TSV or JSON Lines file, plain or compressed; a folder with a folder of text, HTML or mail files
    for each class; or the Curlie dump. With no options, the settings are chosen from the corpus.
    """
    if out.exists() and (not force or out.samefile(corpus)):
        raise SidecatError(
            f"{out} exists. Choose another name" + ("." if force else ", or give --force to replace it.")
        )
    if not os.access(out.parent, os.W_OK) or not out.parent.is_dir():
        raise SidecatError(f"Cannot write in {out.parent}: the folder is missing or read-only.")
    start = time.monotonic()

    from sidecat.model.trained import model_file
    from sidecat.workbench.choosing import USUAL_MOST_TOPICS
    from sidecat.workbench.corpora import read_corpus
    from sidecat.workbench.progress import showing_progress
    from sidecat.workbench.recipe import recipe_from
    from sidecat.workbench.training import train

    layout = take_layout(options)
    chosen = recipe_from(recipe, options)
    with showing_progress():
        documents = read_corpus(corpus, layout)
        print_notes(documents)
        classifier = train(documents.texts, documents.labels, chosen, layout.depth)
        model_file.save(classifier, out)
    if classifier.depth and not layout.depth:
        cut = f"Paths were cut at depth {classifier.depth}, to stay within {USUAL_MOST_TOPICS:,} topics."
        click.echo(f"Note: {cut} --depth changes that.", err=True)
    topics, terms, seconds = len(classifier.tree.topics), len(classifier.representation.terms), time.monotonic() - start
    facts = {"model": str(out), "documents": classifier.documents, "topics": topics, "terms": terms}
    report(
        as_json,
        facts | {"recipe": classifier.recipe, "seconds": round(seconds, 1)},
        f"Wrote {plain(str(out))}: {topics:,} topics from {classifier.documents:,} documents, in {seconds:.0f} s.\n"
        f"Recipe: {classifier.recipe}",
    )
