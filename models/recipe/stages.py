"""The stages of the recipe. Each reads what the earlier ones wrote, so any can be run again by itself."""

import hashlib
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from msgspec.structs import replace

from recipe.caching import cached_vectors
from recipe.distillation import Targets
from recipe.export import write_description, write_encoder, write_topic_weights, write_word_vectors
from recipe.fitting import cases_and_rest, fit_filing, fit_likeness
from recipe.hierarchy import TAXONOMY
from recipe.kinds import write_kinds
from recipe.lexicon import write_lexicon
from recipe.markup import write_markup_models
from recipe.multilingual import train_multilingual
from recipe.rows import Row, read_table, real_rows, written_rows
from recipe.senses import write_senses
from recipe.student import student_tokenizer
from recipe.teacher import VECTOR_SIZE, prepare
from recipe.training import Settings, train
from recipe.translations import with_translations
from recipe.vocabulary import Vocabulary
from sidecat.bundled import SHIPPED_MODEL
from sidecat.model.description import FORMAT, EncoderDescription, Likeness
from sidecat.model.encoder import Encoder, Encoding
from sidecat.model.head import ShippedHead
from sidecat.model.language import COMMON_LANGUAGES
from sidecat.model.model import Model
from sidecat.model.text import text_of

_WEB_RESULTS = 6000


@dataclass(frozen=True)
class Folders:
    # The outside data, if there is any.
    data: Path | None
    out: Path
    cache: Path

    def encoder(self) -> Encoder:
        return Encoder(self.out / "encoders" / "english")

    def model(self) -> Model:
        """The English encoder and the topic head, as they have been written."""
        return Model([self.encoder()], {"topic": ShippedHead(self.out / "topics")})

    def encoding(self, texts: list[str]) -> Encoding:
        """By the English encoder."""
        encoder = self.encoder()
        table = cached_vectors(
            texts, self.cache / encoder.about.id, lambda some: np.hstack(encoder.encode(some, False))
        )
        return Encoding(table[:, :VECTOR_SIZE], table[:, VECTOR_SIZE:])


def lexicon(folders: Folders) -> None:
    write_lexicon(folders.out)


def english(folders: Folders) -> None:
    settings, (_, written) = Settings(), cases_and_rest(written_rows(), folders.data)
    real = real_rows(folders.data, settings.seed) if folders.data else []
    print(f"{len(written):,} model-written examples, {len(real):,} real texts", flush=True)
    student = train(prepare(written, real, folders.cache), settings, folders.cache)
    space = hashlib.sha256(student.projection.weight.detach().numpy().tobytes()).hexdigest()[:12]
    # The next stage fits the thresholds.
    unfitted = Likeness(**dict.fromkeys(Likeness.__struct_fields__, 0.0))
    about = EncoderDescription(FORMAT, space, ["en"], VECTOR_SIZE, len(student.centre), unfitted)
    encoder = write_encoder(student, student_tokenizer(), about, folders.out / "encoders" / "english")
    write_word_vectors(encoder, student_tokenizer(), folders.out)
    write_topic_weights(student.classifiers, folders.out)
    # Stored topics stay good for as long as the labels do, so the head keeps its id until then.
    head = ShippedHead(SHIPPED_MODEL / "topics").about
    head_id = head.id if head.labels == TAXONOMY.paths else TAXONOMY.id
    write_description(replace(head, id=head_id, labels=TAXONOMY.paths), folders.out / "topics.json")


def thresholds(folders: Folders) -> None:
    cases, written = cases_and_rest(written_rows(), folders.data)
    likeness = fit_likeness(folders.encoding([row.text for row in written]).vectors)
    encoder = folders.encoder()
    write_description(replace(encoder.about, likeness=likeness), encoder.folder / "encoder.json")
    for_filing, calibration = fit_filing(folders.model(), cases)
    head = ShippedHead(folders.out / "topics").about
    write_description(replace(head, thresholds=for_filing, calibration=calibration), folders.out / "topics.json")


def multilingual(folders: Folders) -> None:
    english_rows = written_rows()
    if folders.data:
        results = random.Random(0).sample(list(read_table(folders.data / "train" / "web-results.tsv.xz")), _WEB_RESULTS)
        english_rows += [Row(each["title"], each["snippet"], each["url"], "") for each in results]
    rows, translations = with_translations(english_rows)
    vectors, features = map(torch.from_numpy, folders.encoding([row.text for row in rows]))
    head = {name: torch.from_numpy(array) for name, array in ShippedHead(folders.out / "topics").arrays.items()}
    targets = Targets(rows, features, vectors, lambda some: some @ head["weights"] + head["bias"])
    vocabulary = Vocabulary()
    pupil = train_multilingual(vocabulary, targets, list(range(len(english_rows))), translations, folders.cache)
    about = folders.encoder().about
    # Its vectors are noisier, so results about one thing lie further apart.
    likeness = replace(about.likeness, context=round(about.likeness.context / 2, 2))
    about = replace(about, languages=list(COMMON_LANGUAGES), likeness=likeness)
    write_encoder(pupil, vocabulary.tokenizer, about, folders.out / "encoders" / "multilingual")


def kinds(folders: Folders) -> None:
    write_kinds(folders.data, lambda items: folders.encoding(list(map(text_of, items))).features, folders.out)


def senses(folders: Folders) -> None:
    write_senses(folders.model(), folders.out)


def markup(folders: Folders) -> None:
    if folders.data:
        write_markup_models(folders.data, folders.out)


STAGES = {stage.__name__: stage for stage in (lexicon, english, thresholds, multilingual, kinds, senses, markup)}
