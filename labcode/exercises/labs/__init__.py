"""One module for each lab, with its `EXERCISES` and `QUESTIONS`. These hold the answers."""
