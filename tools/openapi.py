"""Print the HTTP API's OpenAPI description, without starting a server."""

import json
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from firecon.web.app import create_app
from firecon.web.security import Policy
from firecon.web.store import Store

with TemporaryDirectory() as folder, closing(Store(Path(folder) / "firecon.sqlite")) as store:
    print(json.dumps(create_app(store, Policy("")).openapi()))
