"""Words in two languages, and the refusals made of them. Knows no game."""

from feldsher.text.phrases import LANGUAGES, Lang, Phrase, Predicate, Text, Tone, as_text, joined
from feldsher.text.refusals import Malformed, Refusal, TypingHint
from feldsher.text.spelling import Noun, Term, Vocabulary, fold, likeliest

__all__ = [
    "LANGUAGES",
    "Lang",
    "Malformed",
    "Noun",
    "Phrase",
    "Predicate",
    "Refusal",
    "Term",
    "Text",
    "Tone",
    "TypingHint",
    "Vocabulary",
    "as_text",
    "fold",
    "joined",
    "likeliest",
]
