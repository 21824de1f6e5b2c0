"""The lexicons that emodyn knows by name: who made each, on what terms, and where it lives."""

from dataclasses import dataclass

_NRC_FILES = "https://saifmohammad.com/WebDocs/Lexicons/"
_NRC_PAGES = "https://saifmohammad.com/WebPages/"
_NRC_TERMS = (
    "Free for non-commercial research and education, with citation. It may not be redistributed, "
    "and commercial use needs a licence from the National Research Council Canada."
)

# Pearson's r with Warriner's norms over the shared words. A test measures these again.
STARTER_CORRELATIONS = {"valence": 0.97, "arousal": 0.80, "dominance": 0.83}
STARTER_SHARED_WORDS = 2050


@dataclass(frozen=True)
class Published:
    name: str
    about: str
    citation: str
    terms: str
    page: str = ""
    download: str = ""

    @property
    def credit(self) -> str:
        return f"{self.about} {self.citation}".strip()


VADER = Published(
    "VADER",
    "Valence of about 7,500 English words and emoticons, rated by people.",
    "Hutto and Gilbert (2014), VADER: A Parsimonious Rule-based Model for Sentiment Analysis of "
    "Social Media Text.",
    "MIT licence.",
    "https://github.com/cjhutto/vaderSentiment",
)
STARTER = Published(
    "Starter (model-labelled)",
    "Model-labelled: a language model, not people, rated about 2,700 common English words for "
    "valence, arousal, dominance and six emotions. Its correlation with Warriner’s human "
    "ratings is "
    + ", ".join(f"{r:.2f} for {name}" for name, r in STARTER_CORRELATIONS.items())
    + f" ({STARTER_SHARED_WORDS:,} shared words). The emotions are unchecked. "
    "Use a human-rated lexicon for research.",
    "",
    "MIT licence, as part of emodyn.",
)
NRC_VAD_1 = Published(
    "NRC VAD v1",
    "Valence, arousal and dominance of 20,000 English words, rated by people, with machine "
    "translations into over 100 languages.",
    "Mohammad (2018), Obtaining Reliable Human Ratings of Valence, Arousal, and Dominance for "
    "20,000 English Words.",
    _NRC_TERMS,
    _NRC_PAGES + "nrc-vad.html",
    _NRC_FILES + "NRC-VAD-Lexicon.zip",
)
NRC_VAD_2 = Published(
    "NRC VAD v2.1",
    "Valence, arousal and dominance of 55,000 English words and phrases, rated by people.",
    "Mohammad (2025), NRC VAD Lexicon v2: Norms for Valence, Arousal, and Dominance for over 55k "
    "English Terms.",
    _NRC_TERMS,
    _NRC_PAGES + "nrc-vad.html",
    _NRC_FILES + "NRC-VAD-Lexicon-v2.1.zip",
)
EMOLEX = Published(
    "NRC EmoLex",
    "Eight emotions and two sentiments of 14,000 English words, labelled by people, with machine "
    "translations.",
    "Mohammad and Turney (2013), Crowdsourcing a Word–Emotion Association Lexicon.",
    _NRC_TERMS,
    _NRC_PAGES + "NRC-Emotion-Lexicon.htm",
    _NRC_FILES + "NRC-Emotion-Lexicon.zip",
)
NRC_INTENSITY = Published(
    "NRC Emotion Intensity",
    "How strongly English words carry each of eight emotions, rated by people.",
    "Mohammad (2018), Word Affect Intensities.",
    _NRC_TERMS,
    _NRC_PAGES + "AffectIntensity.htm",
    _NRC_FILES + "NRC-Emotion-Intensity-Lexicon.zip",
)
WARRINER = Published(
    "Warriner",
    "Valence, arousal and dominance of 13,915 English lemmas, rated by people.",
    "Warriner, Kuperman and Brysbaert (2013), Norms of Valence, Arousal, and Dominance for 13,915 "
    "English Lemmas.",
    "CC BY-NC-ND 3.0.",
    "https://doi.org/10.3758/s13428-012-0314-x",
)
GLASGOW = Published(
    "Glasgow Norms",
    "Valence, arousal and dominance of about 5,500 English words, rated by people.",
    "Scott, Keitel, Becirspahic, Yao and Sereno (2019), The Glasgow Norms: Ratings of 5,500 Words "
    "on Nine Scales.",
    "Published with the article; see its licence.",
    "https://doi.org/10.3758/s13428-018-1099-3",
)

BUILT_IN = {"vader": VADER, "starter": STARTER}
OBTAINABLE = (NRC_VAD_1, NRC_VAD_2, EMOLEX, NRC_INTENSITY, WARRINER, GLASGOW)
