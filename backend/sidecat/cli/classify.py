import click

from sidecat.cli.output import json_option, plain, report, topic_name
from sidecat.cli.reading import lines, text_file
from sidecat.launcher.home import Home


@click.command("classify")
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@click.option("--explain", is_flag=True, help="Name the words that weighed most.")
@json_option
@click.pass_obj
def command(home: Home, texts: tuple[str, ...], explain: bool, as_json: bool) -> None:
    """Give the topics of each TEXT, or with - of each line of standard input."""
    import msgspec

    from sidecat.search.schema import Result, SortRequest
    from sidecat.search.sorter import Sorter

    sorter = Sorter.open(home.database)
    for text in (line for _, line in lines(text_file("-"))) if texts == ("-",) else texts:
        result = Result(plain(text))
        (filed,) = sorter.sort(SortRequest([result])).results
        facts = {"topics": filed.topics, "best": filed.best, "english": filed.english}
        sentence = ", ".join(f"{topic_name(topic.path)} {topic.p:.0%}" for topic in filed.topics)
        if not sentence:
            nearest = f"Other (nearest: {topic_name(filed.best.path)} {filed.best.p:.0%})"
            sentence = nearest if filed.english else "Other languages"
        if explain and filed.english:
            facts["words"] = words = sorter.explain(result, (filed.topics or [filed.best])[0].path).words
            sentence += f"\n  because of: {', '.join(word.word for word in words) or 'no one word'}"
        report(as_json, msgspec.to_builtins(facts), sentence)
