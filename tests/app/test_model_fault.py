"""The console's notice that the model fails for every customer."""

import pytest

from tests.conftest import say
from tests.support.provider import Fail
from tests.support.web import sign_in

pytestmark = pytest.mark.slow


def test_staff_see_the_provider_s_words_until_the_model_answers(open_web, scripted, provider):
    web = open_web(**scripted)
    provider.always(Fail(400, "Unsupported parameter: top_k"))
    say(web.desk, "Hello")
    assert "top_k" not in web.get("/console/sign-in").text
    sign_in(web)
    assert "Unsupported parameter: top_k" in web.get("/console/queue").text
    provider.always("All right.")
    say(web.desk, "Hello")
    assert "model-fault" not in web.get("/console/queue").text
