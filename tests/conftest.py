import gc
import os

from hypothesis import HealthCheck, Phase, settings

# The tests run side by side, so a thread pool in each would only make them wait for one another.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

if "MUTANT_UNDER_TEST" in os.environ:
    # A mutant is dead at its first failure, so shrinking and explaining it would be wasted.
    settings.register_profile("mutation", settings(), phases=[Phase.explicit, Phase.generate])
    settings.load_profile("mutation")

    def pytest_collection_finish():
        gc.freeze()  # each mutant is a fork, in which a collection would copy every page
