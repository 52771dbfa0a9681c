"""What each change did."""
