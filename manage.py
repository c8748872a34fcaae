#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

from companion.environment import BadSetting

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "companion.settings")
    try:
        execute_from_command_line(sys.argv)
    except BadSetting as fault:
        sys.exit(str(fault))
