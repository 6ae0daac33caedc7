"""Transcribe synthetic speech in each language, with and without the catalogue's names.

    python -m benchmarks.speech [--model openai/whisper-tiny] [--sentences 8] [--voice PIPER_VOICE]

The sentences are model-written. A synthetic voice says little about a farmer's.
"""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, get_args

import click
from platformdirs import user_cache_path
from rapidfuzz.distance import Levenshtein

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.runtime.audio import Samples, as_mp3, read_audio
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.agronomy.sounds import WORD, spelling
from fieldnote.common.vocabulary.quantities import find_quantities
from fieldnote.gateway.speech.bias import likely_names
from fieldnote.inference.speech.checkpoints import converted
from fieldnote.inference.speech.doubts import Guess, doubt_in_words
from fieldnote.inference.speech.voices import Piper, espeak
from fieldnote.inference.speech.whisper import Whisper

SENTENCES = {
    "en": (
        "The dealer is giving me {product} for {pest}, for {amount} rupees.",
        "Yesterday I sprayed {product} for {pest}. It cost {amount} rupees.",
    ),
    "hi": (
        "दुकानदार {pest} के लिए {product} दे रहा है, {amount} रुपये का।",
        "कल मैंने {pest} के लिए {product} छिड़का। {amount} रुपये लगे।",
    ),
    "te": (
        "డీలర్ {pest} కోసం {product} ఇస్తున్నాడు, {amount} రూపాయలు.",
        "నిన్న {pest} కోసం {product} కొట్టాను. {amount} రూపాయలు అయింది.",
    ),
}
PRODUCTS = (
    "thiamethoxam", "Confidor", "acephate", "flonicamid", "imidacloprid", "Actara", "fipronil",
    "profenofos", "Ulala", "spinosad", "diafenthiuron", "Coragen",
)  # fmt: skip
PESTS = ("whitefly", "thrips", "jassid", "pink bollworm", "aphid", "mealybug")
CROP = "cotton"
CATALOGUE = load_catalogue()


class Said(NamedTuple):
    text: str
    actives: tuple[str, ...]
    pest: str
    amount: int


def sentences(language: Language, count: int) -> Iterator[Said]:
    chance = random.Random(7)
    for number in range(count):
        product, pest = PRODUCTS[number % len(PRODUCTS)], chance.choice(PESTS)
        amount = chance.randrange(200, 2000, 10)
        text = SENTENCES[language][number % 2].format(
            product=CATALOGUE.products.name(product, language),
            pest=CATALOGUE.pests.name(pest, language),
            amount=amount,
        )
        yield Said(text, CATALOGUE.products.identify(product).actives, pest, amount)


def recorded(text: str, language: Language, piper: Piper | None) -> Samples:
    with TemporaryDirectory() as folder:
        if piper is None:
            return espeak(text, language, Path(folder))
        (path := Path(folder, "speech.mp3")).write_bytes(as_mp3(piper.say(text), piper.rate))
        return read_audio(path, 30)


def marks(said: Said, guess: Guess, *, understood: bool) -> Counter[str]:
    """A detail is right if the catalogue's own readers find it, and no other, in the text."""
    wanted, heard = ([spelling(w) for w in WORD.findall(t)] for t in (said.text, guess.text))
    products = {each.value.actives for each in CATALOGUE.products.find(guess.text)}
    return Counter(
        words=len(wanted),
        errors=min(Levenshtein.distance(wanted, heard), len(wanted)),
        understood=understood,
        product=products == {said.actives},
        pest={each.value for each in CATALOGUE.pests.find(guess.text, CROP)} == {said.pest},
        amount=[each.number for each in find_quantities(guess.text)] == [said.amount],
        another_product=understood and bool(products - {said.actives}),
    )


@click.command()
@click.option("--model", default="openai/whisper-large-v3-turbo", show_default=True)
@click.option("--sentences", "count", default=12, show_default=True, help="In each language.")
@click.option("--language", "languages", multiple=True, default=get_args(Language))
@click.option("--voice", help="Piper's, in place of espeak-ng for its language.")
def main(model: str, count: int, languages: tuple[Language, ...], voice: str | None) -> None:
    models = user_cache_path("fieldnote") / "models/speech"
    whisper = Whisper(converted(model, models))
    totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for language in languages:
        piper = Piper(voice, models) if voice and voice.startswith(language) else None
        prompts = {"no": (), "yes": likely_names(CROP, [], language, CATALOGUE)}
        for said in sentences(language, count):
            samples = recorded(said.text, language, piper)
            started = time.process_time()
            sound = whisper.encode(samples)
            click.echo(f"{said.text} (encoded in {time.process_time() - started:.1f} s of CPU)")
            for bias, names in prompts.items():
                guess = whisper.decode(sound, language, names)
                doubt = doubt_in_words(guess, language, names)
                totals[language, bias] += marks(said, guess, understood=not doubt)
                click.echo(f"  {bias:3} {guess.confidence:.2f} {doubt or ''} {guess.text}")

    counted = ("understood", "product", "pest", "amount", "another_product")
    click.echo(f"\n| Language | Bias | Word errors | {' | '.join(counted)} |")
    for (language, bias), total in totals.items():
        cells = " | ".join(f"{total[name]}/{count}" for name in counted)
        click.echo(f"| {language} | {bias} | {total['errors'] / total['words']:.0%} | {cells} |")


if __name__ == "__main__":
    main()
