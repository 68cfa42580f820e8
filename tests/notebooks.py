"""Makes .ipynb files for tests."""

import json


def notebook(*cells):
    """A cell is its code, or a dict of what differs from a code cell that was run in its turn."""
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [
        {"cell_type": "code", "metadata": {}, "execution_count": at, "outputs": [],
         **(cell if isinstance(cell, dict) else {"source": cell})}
        for at, cell in enumerate(cells, 1)]}).encode()
