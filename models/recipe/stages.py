"""The stages of the recipe. Each reads what the earlier ones wrote, so any can be run again by itself."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from msgspec.structs import replace

from recipe.caching import cached_vectors
from recipe.dictionary import dictionary
from recipe.distillation import Course, distil
from recipe.export import write_description, write_encoder, write_topic_weights, write_word_vectors
from recipe.fitting import cases_and_rest, fit_context, fit_filing, fit_likeness, foreign_cases
from recipe.hierarchy import TAXONOMY
from recipe.kinds import write_kinds
from recipe.lessons import InEnglish, InOtherLanguages
from recipe.lexicon import write_lexicon
from recipe.markup import write_markup_models
from recipe.multilingual import Multilingual
from recipe.neighbours import neighbours
from recipe.optimising import checkpoint_for
from recipe.rows import Row, real_rows, unlabelled_rows, written_rows
from recipe.senses import write_senses
from recipe.student import VECTOR_SIZE, Student, english_tokenizer
from recipe.switching import Switcher
from recipe.teacher import prepare, query_rows
from recipe.training import Settings, train
from recipe.translations import translations
from recipe.vocabulary import Vocabulary
from sidecat.bundled import SHIPPED_MODEL
from sidecat.model.description import FORMAT, EncoderDescription, Likeness
from sidecat.model.encoder import Encoder, Encoding
from sidecat.model.head import ShippedHead
from sidecat.model.language import COMMON_LANGUAGES
from sidecat.model.model import Model
from sidecat.model.text import text_of

_MULTILINGUAL_TEXTS = 81_920


@dataclass(frozen=True)
class Folders:
    # The outside data, if there is any.
    data: Path | None
    out: Path
    cache: Path
    # How long the multilingual encoder learns, as a multiple of how long the shipped one did.
    effort: float = 1

    def encoder(self) -> Encoder:
        return Encoder(self.out / "encoders" / "english")

    def model(self) -> Model:
        """The English encoder and the topic head, as they have been written."""
        return Model([self.encoder()], {"topic": ShippedHead(self.out / "topics")})

    def encoding(self, texts: list[str]) -> Encoding:
        encoder = self.encoder()
        digest = hashlib.sha256((encoder.folder / "network.onnx").read_bytes()).hexdigest()[:12]
        table = cached_vectors(
            texts, self.cache / f"english-{digest}", lambda some: np.hstack(encoder.encode(some, False))
        )
        return Encoding(table[:, :VECTOR_SIZE], table[:, VECTOR_SIZE:])

    def student(self) -> Student:
        if not (path := self.cache / "student.pt").exists():
            raise SystemExit(f"{path} is missing. Run the stage called english first.")
        trained = Student()
        trained.load_state_dict(torch.load(path, weights_only=True))
        return trained

    def switchers(self) -> list[Switcher]:
        return [Switcher(language, dictionary(language, self.cache)) for language in COMMON_LANGUAGES]

    def written(self) -> list[Row]:
        """The examples that may be trained on."""
        return cases_and_rest(written_rows(), self.data)[1]


def lexicon(folders: Folders) -> None:
    write_lexicon(folders.out)


def english(folders: Folders) -> None:
    settings, written = Settings(), folders.written()
    real = real_rows(folders.data, settings.seed) if folders.data else []
    print(f"{len(written):,} model-written examples, {len(real):,} real texts", flush=True)
    trained = train(prepare(written, real, folders.cache), settings, folders.cache)
    torch.save(trained.state_dict(), folders.cache / "student.pt")
    write_topic_weights(trained.classifiers, folders.out)
    # Stored topics stay good for as long as the labels do, so the head keeps its id until then.
    head = ShippedHead(SHIPPED_MODEL / "topics").about
    head_id = head.id if head.labels == TAXONOMY.paths else TAXONOMY.id
    write_description(replace(head, id=head_id, labels=TAXONOMY.paths), folders.out / "topics.json")
    space = hashlib.sha256(trained.projection.weight.detach().numpy().tobytes()).hexdigest()[:12]
    # The next stage fits the thresholds.
    unfitted = Likeness(**dict.fromkeys(Likeness.__struct_fields__, 0.0))
    about = EncoderDescription(FORMAT, space, ["en"], VECTOR_SIZE, len(trained.centre), unfitted)
    tokenizer = english_tokenizer()
    encoder = write_encoder(trained, trained, tokenizer, about, folders.out / "encoders" / "english")
    write_word_vectors(encoder, tokenizer, folders.out)


def thresholds(folders: Folders) -> None:
    cases, written = cases_and_rest(written_rows(), folders.data)
    likeness = fit_likeness(folders.encoding([row.text for row in written]).vectors)
    encoder = folders.encoder()
    write_description(replace(encoder.about, likeness=likeness), encoder.folder / "encoder.json")
    for_filing, calibration = fit_filing(folders.model(), cases)
    head = ShippedHead(folders.out / "topics").about
    write_description(replace(head, thresholds=for_filing, calibration=calibration), folders.out / "topics.json")


def multilingual(folders: Folders) -> None:
    trained, vocabulary, about = folders.student(), Vocabulary(), folders.encoder().about
    written, unlabelled = folders.written(), unlabelled_rows(folders.data) if folders.data else []
    in_english = InEnglish(2 * written + query_rows(written) + unlabelled, neighbours(trained, english_tokenizer()))
    lessons = InOtherLanguages(in_english, folders.switchers(), translations())
    pupil = Multilingual(trained, torch.from_numpy(vocabulary.kept))
    texts = int(_MULTILINGUAL_TEXTS * folders.effort)
    course = Course(lessons, vocabulary.tokenizer, pupil.embeddings.padding_idx, texts)
    distil(pupil, trained, course, 2e-4, checkpoint_for(folders.cache, "multilingual", about.id, len(course)))
    about = replace(about, languages=list(COMMON_LANGUAGES))
    write_encoder(pupil, trained, vocabulary.tokenizer, about, folders.out / "encoders" / "multilingual")


def context(folders: Folders) -> None:
    """The multilingual vectors are noisier than the English ones, so results about one thing lie further apart."""
    encoder = Encoder(folders.out / "encoders" / "multilingual")
    model = Model([folders.encoder(), encoder], folders.model().heads)
    threshold = fit_context(model, foreign_cases(folders.data, folders.switchers()))
    likeness = replace(encoder.about.likeness, context=threshold)
    write_description(replace(encoder.about, likeness=likeness), encoder.folder / "encoder.json")


def kinds(folders: Folders) -> None:
    write_kinds(folders.data, lambda items: folders.encoding(list(map(text_of, items))).features, folders.out)


def senses(folders: Folders) -> None:
    write_senses(folders.model(), folders.out)


def markup(folders: Folders) -> None:
    if folders.data:
        write_markup_models(folders.data, folders.out)


STAGES = {
    stage.__name__: stage for stage in (lexicon, english, thresholds, multilingual, context, kinds, senses, markup)
}
