import os

from hypothesis import HealthCheck, settings

os.environ["FIELDNOTE_OFFLINE"] = "1"

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
