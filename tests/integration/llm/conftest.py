import pytest

from tests.llm_mock import llm_mock


@pytest.fixture
def llm(monkeypatch):
    with llm_mock() as mock:
        monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
        yield mock
