"""`python -m tests.cluster.on_postgres ARGUMENTS` runs pytest with the club on PostgreSQL."""

import os
import subprocess
import sys

from .services import Postgres, running

if __name__ == "__main__":
    with running(Postgres) as postgres:
        environment = os.environ | {"DATABASE_URL": postgres.new_database()}
        ran = subprocess.run([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment)
    sys.exit(ran.returncode)
