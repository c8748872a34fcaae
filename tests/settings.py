import atexit
import os
import shutil
import tempfile

_data = os.environ["COMPANION_DATA_DIR"] = tempfile.mkdtemp(prefix="companion-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ.pop("COMPANION_PUBLIC_URL", None)

from companion.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
