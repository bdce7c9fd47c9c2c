"""The parts of `bad_inputs.py`."""
