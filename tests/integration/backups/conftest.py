import pytest

from tests.integration.backups.keeping import SAMPLES, Site


@pytest.fixture
def new_site(postgres_server, tmp_path_factory):
    return lambda: Site(postgres_server.new_database(), tmp_path_factory.mktemp("site"))


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture(scope="session")
def backup():
    return SAMPLES[-1] / "backup.tar"


@pytest.fixture
def filled(new_site, backup):
    site = new_site()
    site.succeed("restore", backup)
    return site
