"""What tokens cost. An unknown price is assumed and marked, so that a budget still binds."""

from typing import NamedTuple

from hearthlog.llm.settings import LlmSettings

ASSUMED_INPUT_PRICE = 2.5
ASSUMED_OUTPUT_PRICE = 10.0
MILLION = 1_000_000


class Cost(NamedTuple):
    dollars: float
    price_known: bool


def cost_of(settings: LlmSettings, input_tokens: int, output_tokens: int) -> Cost:
    from genai_prices import Usage, calc_price

    def at(input_price: float, output_price: float) -> float:
        return (input_tokens * input_price + output_tokens * output_price) / MILLION

    if settings.input_price is not None and settings.output_price is not None:
        return Cost(at(settings.input_price, settings.output_price), True)
    usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens)
    try:
        # Gateways put the maker before the name, as in openai/gpt-4o.
        return Cost(float(calc_price(usage, settings.model.rpartition("/")[2]).total_price), True)
    except LookupError:
        return Cost(at(ASSUMED_INPUT_PRICE, ASSUMED_OUTPUT_PRICE), False)
