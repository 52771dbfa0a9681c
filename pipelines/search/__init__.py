"""The search routine that the tuner and the patch share."""
