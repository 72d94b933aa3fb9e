"""Many runs of the simulator on a Dask cluster: here, two workers on this machine."""

import joblib
from dask.distributed import Client, LocalCluster

from learnlaws.impl import simulate_many

if __name__ == "__main__":
    cluster = LocalCluster(host="127.0.0.1", n_workers=2, dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster), joblib.parallel_config(backend="dask"):
        print(simulate_many(n=10**4, runs=20).risk)
