import pytest

from search.engine import ENGINES


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    pytest.importorskip(request.param)
    return request.param
