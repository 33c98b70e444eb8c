"""The stages of a check, from reading a file to advice on its findings. `run/checking.py` puts them in order."""
