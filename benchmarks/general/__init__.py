"""The data and the training of the model `general`. Start at `../train_general.py`."""
