"""Rebuild dict/russian.txt from the OpenCorpora dictionary, keeping the nouns that are in common use.

pip install pymorphy3==2.0.6 pymorphy3-dicts-ru==2.4.417150.4580142 wordfreq==3.1.1
python dict/build/russian.py  (needs apt-get and dpkg)

The model-curated files in russian_words/ set weights; frequency and GRIM_STEMS set the rest.
"""

import re
from collections import defaultdict
from pathlib import Path

import pymorphy3
import wordfreq
from curation import curated
from debian_package import unpacked
from russian_blocklist import is_blocked

LISTS = Path(__file__).resolve().parents[1]
CURATED = Path(__file__).with_name("russian_words")
HEADER = (
    "# language: Russian",
    "# subject: common nouns",
    "# source: OpenCorpora (pymorphy3-dicts-ru), chosen with wordfreq and hunspell-ru; CC BY-SA 4.0, see SOURCES.md",
    "# credit: OpenCorpora, wordfreq (Robyn Speer), CC BY-SA 4.0; https://creativecommons.org/licenses/by-sa/4.0/",
)
SPELLING_PACKAGE = "hunspell-ru=1:7.5.0-1"
LEAST_FREQUENCY = 3e-7
# Frequency alone earns no more than the weight 2, since the commonest nouns in print are those of the news.
FREQUENT = 3e-6
GRIM_STEMS = re.compile(
    "убий|смерт|м[её]ртв|труп(?!п)|похорон|могил|нарко(?!м$|мат)|алкогол|пьян|террор|фаши[зс]|^наци[зс]|бандит|бомб|тюрем"
    "|преступ|грабит|насил|расстрел|взрыв|оруж(?!ени)|вооруж|^воен|^войс|пулем|казн[иь]|самоуб|онколог|эпилеп|шизофр"
)
NAME_TAGS = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init"})
UNWANTED_TAGS = NAME_TAGS | {"Erro", "Dist", "Slng", "Arch", "Infr", "Fixd"}
# Most indeclinable and very short entries are names, letters or fragments, so these two kinds are listed.
INDECLINABLE = """авокадо алиби алоэ амплуа ассорти ателье бюро варьете вето видео депо дзюдо динамо домино досье драже
евро желе жалюзи жюри интервью какао какаду каноэ карате кафе кашпо кенгуру киви кимоно кино клише коала колибри колье
конфетти кофе кредо купе лассо лото манго меню метро пальто панно пари пенсне пианино плато пони пюре рагу радио ралли
регби резюме реле самбо сафари соло спагетти суфле табло такси танго тире трио турне фиаско филе фламинго фойе фото
хобби цунами шасси шимпанзе шоссе шоу эскимо эссе эму"""
SHORT = """ад акр акт ас аул аут бак бал бар бас бег бес бит боб бог бой бок бор бук бум бур бык быт вал век вес вид воз
вой вол вор вяз газ гам ген гид год гол гул дар дед дно дог док дом дуб дух душ дым еда ель жар жир жук зал зло зоб зов
зуб зуд ива иго иды иск ил имя ион йог йод кий кит код кол ком кот куб кум лад лаз лай лак лев лес лещ лик лис лоб лов
лом лот луг лук луч люд люк лёд лён маг май мак мел мех меч миг мир миф мох муж мул мыс мэр мяч мёд низ нож нос нюх ода
око оса ось паж паз пай пар пас пик пир пол пот пуд пух пыл пёс раб рай рак рис ров рог род рой рок ром рот ряд рёв сад
сок сом сон сор соя суд сук суп сын сыр сыч таз тик тип тир ток том тон туз тур тыл тюк уж узы ум ус уха ухо уют фен фея
фон фут хан ход хор чай чан час чек чиж чин чип чуб шаг шар шах шеф шея шик шип шов шок шоу шум шут щи щит эму эра эхо
юг юла явь яд як яма ямб ярд ёж ёрш"""
# The spelling dictionary files these under an adjective or a singular, or predates them.
NOT_HEADWORDS = "животное земноводное касательная мороженое насекомое парикмахерская пирожное попкорн столовая часы"
# Each has a rare sense as a common noun, but reads as a name or an abbreviation.
READ_AS_NAMES = """алексин амур балабан бостон вика гаврик глория госстандарт гуля гурия гущина дуброва
дубровка ессентуки зозуля изабелла ильмень иуда каин калуга каменка кингстон кларк кошевой линкольн малага
малка марсель розалия тёша цимлянское шарап штейн щербина щербинка юпитер"""


def noun_usage(analyzer: pymorphy3.MorphAnalyzer) -> dict[str, dict[str, float]]:
    """For each common noun, the frequency of every written form that is likeliest to be a form of it."""
    usage: dict[str, dict[str, float]] = defaultdict(dict)
    for form, frequency in wordfreq.get_frequency_dict("ru").items():
        if frequency < LEAST_FREQUENCY / 10 or not re.fullmatch("[а-яё]+", form) or not analyzer.word_is_known(form):
            continue
        parses = analyzer.parse(form)
        likeliest = [parse for parse in parses if parse.score == parses[0].score]
        for parse in likeliest:
            tag = parse.normalized.tag
            if tag.POS == "NOUN" and tag.case == "nomn" and not tag.grammemes & UNWANTED_TAGS:
                usage[parse.normal_form][form.replace("ё", "е")] = frequency
    return usage


def spelling_headwords() -> set[str]:
    """The spelling dictionary's headwords. Unlike OpenCorpora, it tells every name by its capital letter."""
    with unpacked(SPELLING_PACKAGE) as folder:
        entries = (folder / "usr/share/hunspell/ru_RU.dic").read_text(encoding="utf-8").split()
    return {entry.partition("/")[0].replace("ё", "е") for entry in entries}


def common_nouns(usage: dict[str, dict[str, float]]) -> list[str]:
    """Nouns in their dictionary form, sorted, and distinct even where Ё is printed as Е."""
    nouns = {*INDECLINABLE.split(), *SHORT.split(), *NOT_HEADWORDS.split()}
    headwords = spelling_headwords()
    for noun, forms in usage.items():
        # A rare noun that only shares a form with a common word lacks its own nominative or its other cases.
        printed = noun.replace("ё", "е")
        attested = printed in forms and len(forms) >= 2
        if len(noun) > 3 and printed in headwords and attested and sum(forms.values()) >= LEAST_FREQUENCY:
            nouns.add(noun)
    nouns -= set(READ_AS_NAMES.split())
    by_print = {noun.replace("ё", "е"): noun for noun in sorted(nouns, reverse=True) if not is_blocked(noun)}
    return [by_print[printed] for printed in sorted(by_print)]


def is_noun(analyzer: pymorphy3.MorphAnalyzer, word: str) -> bool:
    """Whether OpenCorpora has the word, spelt so, as a common noun in the nominative."""
    tags = [parse.tag for parse in analyzer.parse(word) if parse.is_known and parse.word == word]
    return any(tag.POS == "NOUN" and tag.case == "nomn" and not tag.grammemes & NAME_TAGS for tag in tags)


def weighted_nouns() -> dict[str, int]:
    """The nouns, each with its familiarity from 1 to 5."""
    analyzer = pymorphy3.MorphAnalyzer()
    usage = noun_usage(analyzer)
    nouns = set(common_nouns(usage))
    weights = {}
    for noun in nouns:
        frequent = sum(usage.get(noun, {}).values()) >= FREQUENT
        weights[noun] = 2 if frequent and not GRIM_STEMS.search(noun) else 1
    for weight in (2, 3, 4, 5):
        # These may add nouns, such as роза and белка, whose forms are likelier to be those of another word.
        chosen = curated(CURATED / f"weight{weight}.txt", lambda word: word in nouns or is_noun(analyzer, word))
        weights |= dict.fromkeys(chosen, weight)
    for file_name in ("awkward.txt", "grim.txt"):
        weights |= dict.fromkeys(curated(CURATED / file_name, weights.__contains__), 1)
    return dict(sorted(weights.items(), key=lambda item: item[0].replace("ё", "е")))


if __name__ == "__main__":
    lines = (*HEADER, *(f"{noun} {weight}" for noun, weight in weighted_nouns().items()))
    (LISTS / "russian.txt").write_bytes("".join(f"{line}\n" for line in lines).encode())
