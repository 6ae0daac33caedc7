import pytest

from tests.integration.s3 import S3Server


@pytest.fixture(scope="package")
def s3(tmp_path_factory):
    with S3Server(tmp_path_factory.mktemp("s3")) as server:
        yield server
