"""The search routine that the features share."""
