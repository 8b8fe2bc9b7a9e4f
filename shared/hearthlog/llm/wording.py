"""The verdict that closes an explanation. It is ours, so no model decides how sure a reader is made."""

from collections.abc import Sequence

from hearthlog.core import templates
from hearthlog.core.activities import UNKNOWN
from hearthlog.llm.answers import Claim
from hearthlog.llm.facts import Prediction
from hearthlog.llm.names import is_about_medicine


def narrated(claims: Sequence[Claim], prediction: Prediction) -> str:
    return " ".join([*(claim.text for claim in claims), *_verdict(prediction)])


def spoken(activity: str) -> str:
    return templates.spoken("taking_medicine" if is_about_medicine(activity) else activity)


def _verdict(prediction: Prediction) -> list[str]:
    name = spoken(prediction.activity)
    rivals = [spoken(rival) for rival in prediction.alternatives if rival != UNKNOWN]
    if prediction.activity == UNKNOWN:
        sentences = ["What was going on is uncertain."]
    elif prediction.doubtful:
        sentences = [
            f"This may be {name}, but it is uncertain"
            + (f": it could also be {rivals[0]}." if rivals else ".")
        ]
    else:
        sentences = [f"That points to {name}."]
    if prediction.transition:
        sentences.append("It may be only a transition between activities.")
    if is_about_medicine(prediction.activity):
        sentences.append("The sensors cannot tell whether any medicine was swallowed.")
    return sentences
