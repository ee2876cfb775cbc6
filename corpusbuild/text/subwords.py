"""Subword tokenisation with a SentencePiece unigram model (Kudo, 2018)."""

import io
from collections.abc import Iterable, Sequence

lazy from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.text.characters import normalize_text

VOCABULARY_SIZE = 8000
MAX_TRAINING_LINES = 200_000

_META_SPACE = "▁"
_META_SPACE_BYTE_PIECES = [f"<0x{byte:02X}>" for byte in _META_SPACE.encode()]
_SENTINEL, _SENTINEL_PIECE = "\x01", "<0x01>"
_MAX_LINE_LENGTH = 1000  # characters


def _normalize_spaces(line: str) -> str:
    return " ".join(normalize_text(line).split())


def _sample_by_stride(lines: Iterable[str]) -> list[str]:
    """Return at most `MAX_TRAINING_LINES` of `lines`, at a stride that is a power of two."""
    sample: list[str] = []
    stride = 1
    for index, line in enumerate(lines):
        if index % stride == 0:
            sample.append(line[:_MAX_LINE_LENGTH])
        if len(sample) > MAX_TRAINING_LINES:
            sample, stride = sample[::2], stride * 2
    return sample


class SubwordTokenizer:
    """A SentencePiece model; `model` is the content of its `.model` file."""

    def __init__(self, model: bytes):
        self.model = model
        self._processor = SentencePieceProcessor()
        try:
            self._processor.LoadFromSerializedProto(model)
        except RuntimeError, ValueError, OSError:
            raise InputError("is not a SentencePiece model") from None
        self._has_byte_fallback = self._processor.is_byte(
            self._processor.piece_to_id(_SENTINEL_PIECE)
        )

    @classmethod
    def fit(cls, lines: Iterable[str], size: int = VOCABULARY_SIZE) -> SubwordTokenizer:
        """Train a unigram model of at most `size` pieces that changes no character."""
        sample = [
            text
            for text in map(_normalize_spaces, _sample_by_stride(lines))
            if text.strip(_META_SPACE)
        ]
        if not sample:
            raise InputError("there is no text to learn subwords from")
        model = io.BytesIO()
        try:
            SentencePieceTrainer.train(
                sentence_iterator=iter(sample),
                model_writer=model,
                vocab_size=size,
                hard_vocab_limit=False,
                byte_fallback=True,
                character_coverage=0.9999,
                normalization_rule_name="identity",
                num_threads=1,  # more would make the model depend on the machine
                minloglevel=2,
            )
        except (RuntimeError, ValueError) as error:
            cause = str(error).rpartition("] ")[2].partition(" Increase")[0]
            raise OptionError(f"cannot learn {size} subwords from this text: {cause}") from None
        return cls(model.getvalue())

    def tokenize(self, line: str) -> list[str]:
        text = _normalize_spaces(line)
        if _META_SPACE not in text or not self._has_byte_fallback:
            return self._processor.encode(text, out_type=str)
        # A literal meta space would decode as a space, so it is encoded as byte pieces.
        pieces = self._processor.encode(text.replace(_META_SPACE, _SENTINEL), out_type=str)
        return [
            part
            for piece in pieces
            for part in (_META_SPACE_BYTE_PIECES if piece == _SENTINEL_PIECE else [piece])
        ]

    def detokenize(self, pieces: Sequence[str]) -> str:
        return self._processor.decode_pieces(list(pieces)) if pieces else ""
