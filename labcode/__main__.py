"""`python -m labcode` is the `labcode` command."""

import sys

from labcode.course.cli import main

sys.exit(main())
