"""Making what a class hands in."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


def zipped(contents):
    with ZipFile(archive := io.BytesIO(), "w", ZIP_DEFLATED) as opened:
        for name, content in contents.items():
            opened.writestr(name, content)
    return archive.getvalue()
